import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{createGitHub,secondsToWait}from"./chunk-OVFIPFGP.js";import"./chunk-BMR7Q3UE.js";import"./chunk-245LPUTQ.js";import"./chunk-UPBTJWNN.js";import"./chunk-LXXZ3XGN.js";import"./chunk-QZHJCKBD.js";export{createGitHub,secondsToWait};
