/** What other programs call, and the command line too: load a {@link pass.api.Model}, and check it in a {@link pass.api.Session}. */
package pass.api;
