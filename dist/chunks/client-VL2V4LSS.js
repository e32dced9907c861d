import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-3UGQWH5B.js";import"./chunk-CYEEQ72L.js";import"./chunk-TMHZTZJT.js";import"./chunk-47RGHJ3T.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
