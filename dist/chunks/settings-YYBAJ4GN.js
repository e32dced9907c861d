import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings,reviewFor}from"./chunk-NC2DOVQN.js";import"./chunk-LQHLMZXV.js";import"./chunk-UQQHQGHS.js";import"./chunk-TMHZTZJT.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings,reviewFor};
