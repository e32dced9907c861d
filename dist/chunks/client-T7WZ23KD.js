import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-3RWUGQ26.js";import"./chunk-Q4ERV3VM.js";import"./chunk-245LPUTQ.js";import"./chunk-TMHZTZJT.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
