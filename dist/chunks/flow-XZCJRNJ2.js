import{createRequire as __createRequire}from"node:module";const require=__createRequire(import.meta.url);
import{handleTrigger}from"./chunk-GWOJ27SI.js";import"./chunk-RDJHIGDC.js";import"./chunk-BFIHHZWP.js";import"./chunk-Q4ERV3VM.js";import"./chunk-245LPUTQ.js";import"./chunk-MZSBD7M6.js";import"./chunk-7AMAFOFF.js";import"./chunk-FWUQ2D52.js";import"./chunk-627ORMF5.js";import"./chunk-DKXGJFKJ.js";import"./chunk-C42RCCRG.js";import"./chunk-TMHZTZJT.js";import"./chunk-453G6TUS.js";import"./chunk-TM6KBUYQ.js";import"./chunk-UAAJOG5U.js";
import"./chunk-QZHJCKBD.js";export{handleTrigger};
