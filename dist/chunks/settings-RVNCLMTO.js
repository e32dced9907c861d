import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{SECRET_VARIABLES,readSettings}from"./chunk-6DOBKNTN.js";import"./chunk-LQHLMZXV.js";import"./chunk-UPBTJWNN.js";import"./chunk-QZHJCKBD.js";export{SECRET_VARIABLES,readSettings};
