import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-3TA5FYQ4.js";import"./chunk-5IULNBJU.js";import"./chunk-GJRONNV5.js";import"./chunk-OKO356JH.js";import"./chunk-TVWZP2LD.js";import"./chunk-I4LPAO6E.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
