/*
 * PRISM's modelling and property languages, with PASS's additions.
 *
 * Adaptive prediction is slow in a fresh process, so every decision here needs one token only:
 *  - SourceParser calls `item` until the input ends. A rule that repeated it would make `a -b` ambiguous, because the
 *    semicolon after a property is optional; this way an expression runs as far as it can.
 *  - Binary operators form a flat chain, which NodeBuilder groups by precedence.
 *  - Keywords gives a token one of the types declared below where its neighbours call for it.
 * No parse tree is built: only what has a label is kept.
 */
grammar Prism;

tokens { PRED, INVAR, PLAYER, ENDPLAYER, TIME_OPERATOR, LONG_RUN, GAME_REWARD, BOUND_NAME, TITLE, ASSIGN, NO_CHANGE,
         ENUM, STRUCT, TYPE_NAME, INDEX, FAMILY, FOR, FOR_UPDATE, REDUCER, IN, WHERE }

item
    : MODEL_TYPE
    | definition=constant
    | FORMULA name=ID (LPAREN names+=ID (COMMA names+=ID)* RPAREN)? EQ value=expr SEMICOLON
    | ENUM name=ID LBRACE names+=ID (COMMA names+=ID)* RBRACE
    | STRUCT name=ID LBRACE fields+=variable+ RBRACE
    | LABEL name=STRING EQ value=expr SEMICOLON
    | GLOBAL global=variable
    | declared=module
    | PLAYER name=ID (owned+=playerItem (COMMA owned+=playerItem)*)? ENDPLAYER
    | REWARDS name=TITLE? rewardItem* ENDREWARDS
    | INIT value=expr ENDINIT
    | SYSTEM name=TITLE? system=interleaving ENDSYSTEM
    | PRED value=expr SEMICOLON
    | INVAR value=expr name=ID
    | (name=TITLE COLON)? value=expr
    | SEMICOLON
    ;

// Models

constant
    : (CONST type=(INT | DOUBLE | BOOL | OLD_DOUBLE | TYPE_NAME)? | type=OLD_DOUBLE) name=ID
      (INDEX sizes+=extent RBRACKET)* (EQ value=contents)? SEMICOLON
    ;

variable
    : name=ID (INDEX sizes+=extent RBRACKET)*
      COLON (LBRACKET low=expr DOTS high=expr RBRACKET | type=(INT | DOUBLE | BOOL | ID))
      (INIT initial=contents)? SEMICOLON
    ;

contents
    : value=expr
    | LBRACKET (loops+=loop+ parts+=contents | parts+=contents (COMMA parts+=contents)*) RBRACKET
    | LBRACE fields+=ID EQ parts+=contents (COMMA fields+=ID EQ parts+=contents)* RBRACE
    ;

extent: low=expr (DOTS high=expr)?;

binders: all+=binder (COMMA all+=binder)*;

binder: name=ID IN values=extent (WHERE condition=expr)?;

loop: FOR LPAREN over=binders RPAREN;

module
    : MODULE name=ID
      ( EQ base=ID LBRACKET renames+=rename (COMMA renames+=rename)* RBRACKET
      | (FAMILY family=binders RBRACKET)? (variables+=variable | command)*
      )
      ENDMODULE
    ;

playerItem: name=member | LBRACKET name=member RBRACKET;

rename: from=(ID | MIN | MAX) EQ to=(ID | MIN | MAX);

command: loops+=loop* label=action guard=expr ARROW branches+=branch (PLUS branches+=branch)* SEMICOLON;

action: LBRACKET name=member? RBRACKET;

member: name=ID (INDEX indices+=expr RBRACKET)*;

branch: changes=update | NO_CHANGE | loops+=loop* weight=expr COLON (changes=update | TRUE);

update: assignments+=assignment (AND assignments+=assignment)*;

assignment: (FOR_UPDATE LPAREN loops+=binders RPAREN)* ASSIGN name=ID selectors+=selector* PRIME EQ value=contents RPAREN;

rewardItem: loops+=loop* label=action? guard=expr COLON value=expr SEMICOLON;

interleaving: operands+=parallel (INTERLEAVE operands+=parallel)*;

parallel: operands+=restricted (PARALLEL operands+=restricted)*;

restricted: left=process (OR LBRACKET actions+=ID (COMMA actions+=ID)* RBRACKET OR right=process)?;

process: (name=(ID | STRING) | LPAREN inner=interleaving RPAREN) relabellings+=relabelling*;

relabelling
    : DIVIDE LBRACE from+=ID (COMMA from+=ID)* RBRACE
    | LBRACE from+=ID LT MINUS to+=ID (COMMA from+=ID LT MINUS to+=ID)* RBRACE
    ;

// Expressions

expr: parts+=chain (QUESTION values+=expr COLON parts+=chain)*;

chain
    : operands+=operand
      (operators+=(IMPLIES | IFF | OR | AND | EQ | NE | LT | LE | GE | GT | PLUS | MINUS | TIMES | DIVIDE | POWER)
       operands+=operand)*
    ;

operand
    : prefixes+=(NOT | MINUS)*
      ( word=(INTEGER | DECIMAL | TRUE | FALSE | STRING | BOUND_NAME)
      | word=TAKEN (INDEX indices+=expr RBRACKET)*
      | word=ID (LPAREN args+=path (COMMA args+=path)* RPAREN)? selectors+=selector*
      | word=REDUCER LPAREN over=binders COLON args+=path RPAREN
      | word=(MIN | MAX) LPAREN args+=path (COMMA args+=path)* RPAREN
      | word=(FUNC | FILTER) LPAREN function=(ID | MIN | MAX | PLUS | AND | OR) (COMMA args+=path)+ RPAREN
      | word=LPAREN args+=path RPAREN
      | word=QUANTIFIER LBRACKET args+=path RBRACKET
      | word=COALITION_START (members+=TIMES | members+=(ID | INTEGER) (COMMA members+=(ID | INTEGER))*)?
        COALITION_END goal=operand
      | measured=measurement
      )
    ;

selector: INDEX index=expr RBRACKET | DOT field=ID;

// Properties

measurement
    : operator=(P | R | S | OPTIMUM | TIME_OPERATOR) (LPAREN modifier=ID RPAREN)?
      (LBRACE rewards=expr RBRACE (DIVIDE LBRACE divisor=expr RBRACE)?)? directions+=(MIN | MAX)*
      (EQ QUESTION | relation=(LT | LE | GE | GT) threshold=expr)
      LBRACKET
      (window=LONG_RUN | window=C (LE time=expr)? | window=I EQ time=expr | window=GAME_REWARD? body=path)
      (LBRACE states=expr RBRACE (LBRACE extremes+=(MIN | MAX) RBRACE)*)?
      RBRACKET
    ;

path: left=unaryPath (operator=(UNTIL | R) bounds=limits? right=unaryPath)?;

unaryPath: operator=TEMPORAL bounds=limits? inner=unaryPath | state=expr;

limits
    : all+=limit (COMMA all+=limit)*
    | POWER LBRACE units+=ID all+=limit (COMMA units+=ID all+=limit)* RBRACE
    ;

// An operand follows a bound at once, as in `F<=t -x>0`. Calling `expr` from an action hides that from the analysis,
// which would otherwise find every chain ambiguous.
limit locals [ExprContext value]
    : (LBRACE rewards=expr RBRACE)?
      (relation=(LT | LE | GE | GT | EQ) {$value = expr();} | LBRACKET low=expr COMMA high=expr RBRACKET)
    ;

// Words and symbols

MODEL_TYPE: 'dtmc' | 'probabilistic' | 'ctmc' | 'stochastic' | 'mdp' | 'nondeterministic';
BOOL: 'bool';
CONST: 'const';
DOUBLE: 'double';
ENDINIT: 'endinit';
ENDMODULE: 'endmodule';
ENDREWARDS: 'endrewards';
ENDSYSTEM: 'endsystem';
FALSE: 'false';
FILTER: 'filter';
FORMULA: 'formula';
FUNC: 'func';
GLOBAL: 'global';
INIT: 'init';
INT: 'int';
LABEL: 'label';
MAX: 'max';
MIN: 'min';
MODULE: 'module';
OLD_DOUBLE: 'rate' | 'prob';
REWARDS: 'rewards';
SYSTEM: 'system';
TRUE: 'true';

C: 'C';
I: 'I';
P: 'P';
R: 'R';
S: 'S';
OPTIMUM: [PR] ('min' | 'max') ('min' | 'max')?;
QUANTIFIER: [AE];
TEMPORAL: [XFG];
UNTIL: [UW];

AND: '&';
ARROW: '->';
COALITION_END: '>>';
COALITION_START: '<<';
COLON: ':';
COMMA: ',';
DIVIDE: '/';
DOT: '.';
DOTS: '..';
EQ: '=' '='?;
GE: '>=';
GT: '>';
IFF: '<=>';
IMPLIES: '=>';
INTERLEAVE: '|||';
LBRACE: '{';
LBRACKET: '[';
LE: '<=';
LPAREN: '(';
LT: '<';
MINUS: '-';
NE: '!=';
NOT: '!';
OR: '|';
PARALLEL: '||';
PLUS: '+';
POWER: '^';
PRIME: '\'';
QUESTION: '?';
RBRACE: '}';
RBRACKET: ']';
RPAREN: ')';
SEMICOLON: ';';
TIMES: '*';

INTEGER: [0-9]+;
DECIMAL: [0-9]* '.'? [0-9]+ ([eE] [-+]? [0-9]+)?;
ID: [a-zA-Z_] [a-zA-Z_0-9]*;
TAKEN: '@' ID;
STRING: '"' [a-zA-Z_0-9]+ '"';

SPACE: [ \t\r\n\f\uFEFF]+ -> skip;
LINE_COMMENT: '//' ~[\r\n]* -> skip;
BLOCK_COMMENT: '/*' (~'*' | '*'+ ~[*/])* '*'+ '/' -> skip;
OPEN_COMMENT: '/*';
STRAY: .;
