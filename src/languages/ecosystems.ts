// How each package manager's manifests answer an import of a library.

import { builtinModules } from "node:module";
import type { Ecosystem } from "./check-rules.ts";
import { wordSet } from "./language.ts";

const plain = (name: string) => name.replace(/[\W_]/g, "").toLowerCase();
/** Where a package's name only resembles what is imported, as `PyYAML` does `yaml`. */
const resembles = (word: string, name: string) => plain(word).includes(plain(name));

export const npm: Ecosystem = {
  manifest: /(^|\/)package\.json$/,
  packageOf: (specifier) => /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier)?.[0],
  // With what runtimes and frameworks serve themselves.
  builtIn: new Set([...builtinModules, ...wordSet("bun k6 meteor vscode")]),
  supplies: (word, name) =>
    word === `@types/${name.replace(/^@(.*)\//, "$1__")}` ||
    `${name}/`.startsWith(word.replace(/\/?$/, "/")) ||
    word.startsWith(`${name}/`) ||
    (word === "@docusaurus/core" && /^@(docusaurus|site|theme[\w-]*|generated)\//.test(name)) ||
    (word === "ember-source" && /^@(ember|glimmer)\//.test(name)),
};

export const pypi: Ecosystem = {
  manifest: /(^|\/)(pyproject\.toml|setup\.(py|cfg)|Pipfile|[\w-]*requirements[\w/-]*\.(txt|in))$/,
  packageOf: (specifier) => /^[a-zA-Z]\w*/.exec(specifier)?.[0],
  builtIn: wordSet(`
    abc aifc annotationlib argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii bisect builtins bz2
    cProfile calendar cgi cgitb chunk cmath cmd code codecs codeop collections colorsys compileall compression concurrent
    configparser contextlib contextvars copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils
    doctest email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch fractions ftplib functools gc
    genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq hmac html http idlelib imaplib imghdr imp importlib
    inspect io ipaddress itertools json keyword lib2to3 linecache locale logging lzma mailbox mailcap marshal math mimetypes mmap
    modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator optparse os pathlib pdb
    pickle pickletools pip pipes pkg_resources pkgutil platform plistlib poplib posix posixpath pprint profile pstats pty pwd
    py_compile pyclbr pydoc pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors
    setuptools shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile sre_constants
    sre_parse ssl stat statistics string stringprep struct subprocess sunau symtable sys sysconfig syslog tabnanny tarfile telnetlib
    tempfile termios test textwrap threading time timeit tkinter token tokenize tomllib trace traceback tracemalloc tty turtle types
    typing typing_extensions unicodedata unittest urllib uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib
    xml xmlrpc zipapp zipfile zipimport zlib zoneinfo`),
  supplies: resembles,
  suppliers: {
    Bio: "biopython",
    MySQLdb: "mysqlclient",
    OpenGL: "pyopengl",
    asgiref: "django",
    botocore: "boto3",
    bs4: "beautifulsoup4",
    bson: "pymongo",
    cv2: "opencv",
    fitz: "pymupdf",
    gi: "pygobject",
    google: "protobuf",
    gridfs: "pymongo",
    kombu: "celery",
    markupsafe: "flask",
    mpl_toolkits: "matplotlib",
    pydantic_core: "pydantic",
    skimage: "scikit-image",
    sklearn: "scikit-learn",
    starlette: "fastapi",
    urllib3: "requests",
    werkzeug: "flask",
    win32api: "pywin32",
    win32com: "pywin32",
  },
  isLoose: true,
};

export const goMod: Ecosystem = {
  manifest: /(^|\/)go\.mod$/,
  // The standard library's paths have no host.
  packageOf: (specifier) => /^[\w-]+\..*/.exec(specifier)?.[0],
  supplies: (word, name) => `${name}/`.startsWith(`${word}/`),
};

export const cargo: Ecosystem = {
  manifest: /(^|\/)Cargo\.toml$/,
  packageOf: (specifier) => /^(?![uif]\d+$)[a-z]\w*$/.exec(specifier)?.[0],
  builtIn: wordSet(
    "alloc bool char clippy core crate diagnostic isize proc_macro rustfmt self std str super test usize",
  ),
  supplies: resembles,
  namesPackagesInPaths: true,
};

export const composer: Ecosystem = {
  manifest: /(^|\/)composer\.json$/,
  packageOf: (specifier) => /^\\?(\w+)\\/.exec(`${specifier}\\`)?.[1],
  builtIn: wordSet("BcMath Composer Dom FFI JetBrains Pdo Psr Random Uri"),
  supplies: resembles,
  suppliers: { Carbon: "laravel", Illuminate: "laravel", Monolog: "laravel", Symfony: "laravel" },
  isLoose: true,
};

export const bundler: Ecosystem = {
  manifest: /(^|\/)(Gemfile|[\w-]+\.gemspec)$/,
  packageOf: (specifier) => /^\w[\w-]*(?=\/|$)/.exec(specifier)?.[0],
  builtIn: wordSet(`
    English abbrev base64 benchmark bigdecimal bundler cgi coverage csv date debug delegate did_you_mean digest drb erb etc expect
    fcntl fiber fiddle fileutils find forwardable getoptlong io ipaddr irb json logger matrix minitest mkmf monitor mutex_m net nkf
    objspace observer open-uri open3 openssl optparse ostruct pathname pp prettyprint prime prism pstore psych pty racc rake random
    rbconfig rdoc readline reline resolv rexml ripper rss rubygems securerandom set shellwords singleton socket stringio strscan
    syslog tempfile test thread time timeout tmpdir tsort un uri weakref win32ole yaml zlib`),
  supplies: (word, name) =>
    resembles(word, name) || (word === "rails" && /^(acti(ve|on)_|rack$|i18n$|mail$|nokogiri$|concurrent$)/.test(name)),
  isLoose: true,
};

export const swiftPm: Ecosystem = {
  manifest: /(^|\/)Package\.swift$/,
  // Most of the platforms' modules can be told by their form.
  packageOf: (specifier) =>
    /^(?!Core[A-Z]|Foundation|Swift|Metal|AV|OS|App)[A-Z]\w*$(?<!Kit|UI|Services|Support)/.exec(specifier)?.[0],
  builtIn: wordSet(`
    Accelerate Accessibility Android AudioToolbox BackgroundTasks Bionic CFNetwork CRT Carbon Charts Cocoa Combine CommonCrypto
    Compression Contacts Darwin Dispatch Distributed Glibc ImageIO Intents JavaScriptCore LocalAuthentication MachO MediaPlayer Musl
    NaturalLanguage Network NetworkExtension ObjectiveC Observation PackageDescription PackagePlugin Photos QuartzCore QuickLook
    RegexBuilder SQLite3 Security Speech Synchronization System SystemConfiguration Testing UniformTypeIdentifiers
    UserNotifications VideoToolbox Vision WASILibc WatchConnectivity WinSDK XCTest`),
  supplies: (word, name) => resembles(word, name) || (/^[A-Z]/.test(word) && name.startsWith(word)),
  isLoose: true,
};
