package pass.explore;

import pass.model.Step;

/** Numbers the steps that traced edges carry. The first picks of a synchronised step may get a number too. */
public final class Steps extends Numbering<Step> {}
