import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-JBPC5RSV.js";import"./chunk-C7C32GNO.js";import"./chunk-245LPUTQ.js";import"./chunk-TMHZTZJT.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
