import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-7ZT2IW3E.js";import"./chunk-JB36NWOJ.js";import"./chunk-245LPUTQ.js";import"./chunk-PEKDV4IS.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
