import { expect, test } from "vitest";
import { contextOf } from "../support/context.ts";
import { testMarkedLeads } from "../support/marked-leads.ts";

const CASES = `
=== a short line in a mirrored file, and not where other lines stand round it
--- dark.css
 .panel .close {
   display: block;
-  background: #f6f6f6;
+  background: #262626;
   height: 50px;
 }
--- dark.rtl.css
 .panel .close {
   display: block;
   background: #f6f6f6; <-
 =>  background: #262626;
   height: 50px;
 }
--- light.css
 .menu {
   background: #f6f6f6;
 }
=== a word that replaces a sign keeps its spaces
--- a/Cargo.toml
-license = "Unlicense/MIT"
+license = "Unlicense OR MIT"
--- b/Cargo.toml
-license = "Unlicense/MIT"
+license = "Unlicense OR MIT"
--- c/Cargo.toml
 license = "Unlicense/MIT" <-
 =>license = "Unlicense OR MIT"
=== the last call of a library's function that the change gives up, with no patch from one edit
--- pointer.py
 import wlc
 def under(view):
-    wlc.pointer_get_origin(view)
+    wlc.pointer_get_position(view)
--- drag.py
 import wlc
 def begin(view, edge):
     wlc.pointer_get_origin(view) <-
=== a modifier is no fix for a lookalike
--- Adapters.kt
 class Posts {
-  val comparator = object : DiffUtil.ItemCallback<ConversationViewData>(stableIdentifiers, payloadChanges) {}
+  private val comparator = object : DiffUtil.ItemCallback<ConversationViewData>(stableIdentifiers, payloadChanges) {}
 }
 class Notes {
   val comparator = object : DiffUtil.ItemCallback<ConversationViewData>(stableIdentifiers, payloadChanges) {}
 }
=== a test that is replaced twice, and not the definition of what replaces it
--- lists.ts
 export const isEmpty = (list: unknown[]) => list.length === 0;
--- summary.ts
 import { isEmpty } from "./lists";
 export function guestLine(guests: string[]) {
-  if (guests.length === 0) return "Nobody";
+  if (isEmpty(guests)) return "Nobody";
 }
 export function menuLine(dishes: string[]) {
-  if (dishes.length === 0) return "No menu";
+  if (isEmpty(dishes)) return "No menu";
 }
 export function giftLine(party) {
   if (party.gifts.length === 0) return "No gifts"; // Kept. <-
 =>  if (isEmpty(party.gifts)) return "No gifts"; // Kept.
   if (party.seats.length === 1) return "One";
 }
--- tables.ts
 export const noTables = (tables: string[]) => tables.length === 0; <-
=== an await where the call stands alone, with no patch in a function that is not async
--- Audit.cs
 class Audit {
   async Task Close(string owner) {
-    Log.RecordAsync(owner, "closed");
+    await Log.RecordAsync(owner, "closed");
   }
   async Task Freeze(string clerk) {
-    Log.RecordAsync(clerk, "frozen");
+    await Log.RecordAsync(clerk, "frozen");
   }
   async Task Block(string holder) {
     Log.RecordAsync(holder, "blocked"); <-
 =>    await Log.RecordAsync(holder, "blocked");
   }
   void Note(string holder) {
     Log.RecordAsync(holder, "noted"); <-
   }
   Task Repay(string holder) {
     return Log.RecordAsync(holder, "repaid");
   }
 }
=== an argument, in a call that is laid out otherwise
--- forecast.py
 import requests
 def hourly(url):
-    return requests.get(url).json()
+    return requests.get(url, timeout=10).json()
 def daily(endpoint):
-    reply = requests.get(endpoint)
+    reply = requests.get(endpoint, timeout=10)
--- radar.py
 import requests
 def radar(tile, names):
     picture = requests.get(
         tile.address, <-
 =>        tile.address, timeout=10,
     )
     return requests.get(tile, timeout=300), names.get(tile)
=== a statement, whatever follows it, and not where it already is
--- read.go
 package p
 func A(name string) int {
 	f, err := os.Open(name)
 	if err != nil {
 		return 0
 	}
+	defer f.Close()
 	return count(f)
 }
 func B(path string) int {
 	in, err := os.Open(path)
 	if err != nil {
 		return 0
 	}
+	defer in.Close()
 	sum := add(in)
 	return sum
 }
--- more.go
 package p
 func C(path string) int {
 	src, err := os.Open(path)
 	if err != nil { <-
 		return 0
 	}
 =>	defer src.Close()
 	show(src)
 	return 1
 }
 func D(path string) int {
 	src, err := os.Open(path)
 	if err != nil {
 		return 0
 	}
 	show(src)
 	src.Close()
 	return 1
 }
=== a guard of several lines, in a file that is indented otherwise
--- names.kt
 fun given(form: Form): String {
     val first = form.optional("given")
+    if (first == null) {
+        return ""
+    }
     return first.trim()
 }
 fun family(form: Form): String {
     val last = form.optional("family")
+    if (last == null) {
+        return ""
+    }
     return last.trim()
 }
--- address.kt
 fun town(sheet: Form): String {
 	val place = sheet.optional("town") <-
 =>	val place = sheet.optional("town")
 =>	if (place == null) {
 =>		return ""
 =>	}
 	return place.trim()
 }
=== a ? that only a function with the same sort of result can take
--- src/lib.rs
 fn title(page: &Path) -> io::Result<String> {
-    let text = fs::read_to_string(page).unwrap();
+    let text = fs::read_to_string(page)?;
     Ok(text)
 }
 fn count(draft: &Path) -> io::Result<usize> {
-    let body = fs::read_to_string(draft).unwrap();
+    let body = fs::read_to_string(draft)?;
     Ok(body.len())
 }
 fn style(sheet: &Path) -> io::Result<String> {
     let css = fs::read_to_string(sheet).unwrap(); <-
 =>    let css = fs::read_to_string(sheet)?;
     Ok(css)
 }
 fn banner(file: &Path) -> String {
     let notice = fs::read_to_string(file).unwrap(); <-
     notice
 }
=== a call of a namesake is no twin
--- a.py
 from cache import fetch
 def one(key):
-    return fetch(key)
+    return fetch(key, fresh=True)
 def two(name):
-    print(fetch(name))
+    print(fetch(name, fresh=True))
--- cache.py
 def fetch(key, fresh=False): ...
--- b.py
 def fetch(ball): ...
 def play(ball):
     return fetch(ball)
=== one edit, in a copy
--- crates.rb
 def last_crate(crates)
-  crates[crates.length].upcase
+  crates[crates.length - 1].upcase
 end
--- loading.rb
 def top_crate(crates)
   crates[crates.length].upcase <-
 =>  crates[crates.length - 1].upcase
 end
=== one edit that needs a parameter which the copy lacks
--- invoices.py
 def write_invoices(out, rows, separator):
-    writer = csv.writer(out, delimiter=",")
+    writer = csv.writer(out, delimiter=separator)
     writer.writerows(rows)
--- payroll.py
 def write_bank_file(out, rows):
     writer = csv.writer(out, delimiter=",")
     writer.writerows(rows)
=== a release, whatever follows it, and not of what is handed to the caller
--- go.mod
 module x
--- a.go
 package x
 import "database/sql"
 func Users(db *sql.DB) error {
 	rows, err := db.Query("select 1")
 	if err != nil {
 		return err
 	}
+	defer rows.Close()
 	for rows.Next() {
 	}
 	return nil
 }
 func Count(conn *sql.DB, id int) (int, error) {
 	rs, err := conn.Query("select 2 where id = ?", id)
 	if err != nil {
 		return 0, err
 	}
+	defer rs.Close()
 	n := 0
 	rs.Next()
 	return n, nil
 }
--- b.go
 package x
 import "database/sql"
 func Has(db *sql.DB) (bool, error) {
 	found, err := db.Query("select 3")
 	if err != nil { <-
 		return false, err
 	}
 =>	defer found.Close()
 	return found.Next(), nil
 }
--- c.go
 package x
 import "database/sql"
 func Open(db *sql.DB) (*sql.Rows, error) {
 	live, err := db.Query("select 4")
 	if err != nil {
 		return nil, err
 	}
 	return live, nil
 }
=== no patch where the new code would need parentheses
--- A.kt
 fun host(env: Map<String, String>): String {
-    val h = System.getenv("HOST")!!
+    val h = System.getenv("HOST") ?: ""
     return h
 }
 fun user(): String {
-    return System.getenv("USER")!!
+    return System.getenv("USER") ?: ""
 }
--- B.kt
 fun home() {
     println(System.getenv("HOME")!!) <-
 =>    println(System.getenv("HOME") ?: "")
 }
--- C.kt
 fun size(): Int {
     return System.getenv("PATH")!!.length <-
 }
=== no patch where the function does not throw
--- A.swift
 func title(url: URL) throws -> String {
-    let text = try! String(contentsOf: url)
+    let text = try String(contentsOf: url)
     return text
 }
 func count(file: URL) throws -> Int {
-    let body = try! String(contentsOf: file)
+    let body = try String(contentsOf: file)
     return body.count
 }
--- B.swift
 func css(sheet: URL) throws -> String {
     let css = try! String(contentsOf: sheet) <-
 =>    let css = try String(contentsOf: sheet)
     return css
 }
--- C.swift
 func banner(sheet: URL) -> String {
     let css = try! String(contentsOf: sheet) <-
     return css
 }
=== no patch that leaves an import unused in Go
--- go.mod
 module x
--- a.go
 package x
-import "io/ioutil"
+import "os"
 func A(p string) ([]byte, error) {
-	return ioutil.ReadFile(p)
+	return os.ReadFile(p)
 }
 func B(p string) int {
-	b, _ := ioutil.ReadFile(p + ".txt")
+	b, _ := os.ReadFile(p + ".txt")
 	return len(b)
 }
--- b.go
 package x
 import "io/ioutil"
 func C(name string) bool {
 	_, err := ioutil.ReadFile(name) <-
 	return err == nil
 }
--- c.go
 package x
 import (
 	"io/ioutil"
 	"os"
 )
 func D() bool {
 	_, err := ioutil.ReadFile(os.Args[1]) <-
 	return err == nil
 }
=== each match on a line
--- a.js
 export function page(q) {
-  return parseInt(q.page) || 1;
+  return parseInt(q.page, 10) || 1;
 }
 export function port() {
-  const p = parseInt(process.env.PORT);
+  const p = parseInt(process.env.PORT, 10);
   return p;
 }
--- b.js
 export function size(a, b) {
   return { w: parseInt(a), h: parseInt(b) }; <-
 =>  return { w: parseInt(a, 10), h: parseInt(b, 10) };
 }
--- c.js
 export const hex = (s) => parseInt(s, 16);
=== no patch for a prototype that is renamed to its opposite
--- h.h
-int seems_dead(struct conn *c);
+int seems_healthy(struct conn *c);
--- h.c
 #include "h.h"
-int seems_dead(struct conn *c) {
-  return c->errors > 3;
+int seems_healthy(struct conn *c) {
+  return c->errors <= 3;
 }
--- u.c
 #include "h.h"
 void u(struct conn *c) {
   if (seems_dead(c)) drop(c); <-
 }
=== short functions that are rewritten, and no patch without the logger
--- a.py
 import logging
 logger = logging.getLogger(__name__)
 def a(e):
-    traceback.print_exc()
+    logger.exception("failed")
 def b(e):
     if e:
-        traceback.print_exc()
+        logger.exception("failed")
--- b.py
 import traceback
 def c():
     traceback.print_exc() <-
=== a new callee, and calls with other arguments
--- a.py
 import yaml
 def a(f):
-    return yaml.load(f)
+    return yaml.safe_load(f)
 def b(p):
-    c = yaml.load(p.read_text())
+    c = yaml.safe_load(p.read_text())
--- b.py
 import yaml
 def c(f):
     return yaml.load(f, Loader=yaml.SafeLoader)
--- a.ts
 export function a(s: string, t: string) {
-  const x = s.substr(1);
+  const x = s.slice(1);
   log(x);
-  return t.substr(2);
+  return t.slice(2);
 }
--- b.ts
 export function c(id: string) {
   return id.substr(3, 2); <-
 }
=== an await in each sort of place that the change has, and not of a task that is awaited later
--- R.cs
 class R { public Task<int> SaveAsync(int x) { return null; } }
--- A.cs
 class A {
     async Task One(R r) {
-        r.SaveAsync(1);
+        await r.SaveAsync(1);
     }
     async Task<int> Two(R repo, int n) {
-        var id = repo.SaveAsync(n);
+        var id = await repo.SaveAsync(n);
         return id;
     }
 }
--- B.cs
 class B {
     async Task Three(R store) {
         store.SaveAsync(3); <-
 =>        await store.SaveAsync(3);
     }
 }
--- C.cs
 class C {
     async Task Four(R store) {
         var k = store.SaveAsync(3); <-
 =>        var k = await store.SaveAsync(3);
         Use(k + 1);
     }
 }
--- D.cs
 class D {
     async Task Five(R store) {
         var pending = store.SaveAsync(3);
         await pending;
     }
 }
=== a guard that returns null, where the result can be null
--- Repo.java
 class Repo { User find(int id) { return null; } }
--- A.java
 class A {
     String name(Repo repo, int id) {
         User u = repo.find(id);
+        if (u == null) return null;
         return u.name();
     }
     Address home(Repo users, int key) {
         User found = users.find(key);
+        if (found == null) return null;
         log(key);
         return found.home();
     }
 }
--- B.java
 class B {
     Team team(Repo r) {
         User boss = r.find(1); <-
 =>        User boss = r.find(1);
 =>        if (boss == null) return null;
         return boss.team();
     }
 }
--- C.java
 class C {
     int age(Repo r) {
         User boss = r.find(1); <-
         return boss.age();
     }
 }
=== a named argument, whichever others a call names
--- a.py
 import requests
 def a(u, body):
-    r = requests.post(u, json=body)
+    r = requests.post(u, json=body, timeout=10)
 def b(u):
-    return requests.post(u + "/x")
+    return requests.post(u + "/x", timeout=10)
--- b.py
 import requests
 def c(link, h, d):
     requests.post(link, headers=h, data=d) <-
 =>    requests.post(link, headers=h, data=d, timeout=10)
--- c.py
 import requests
 def c(link, h):
     requests.post(link, timeout=3, headers=h)
=== a guard, and not where null is coped with
--- a.rb
 class A
   def one(id)
     user = User.find_by(id: id)
+    return unless user
     user.touch
   end
   def two(mail)
     who = User.find_by(email: mail)
+    return unless who
     Mailer.hi(who.name)
   end
 end
--- b.rb
 class B
   def three(t)
     member = User.find_by(token: t) <-
 =>    member = User.find_by(token: t)
 =>    return unless member
     member.destroy
   end
 end
--- c.rb
 class C
   def four(t)
     member = User.find_by(token: t)
     member&.destroy
   end
 end
=== no patch without the using or the include that came with the edit
--- Cart.cs
+using System.Linq;
 class Cart {
     public bool A(List<int> items) {
-        return items.Count == 0;
+        return !items.Any();
     }
     public void B(List<int> jobs) {
-        if (jobs.Count == 0) Go();
+        if (!jobs.Any()) Go();
     }
 }
--- Shelf.cs
 class Shelf {
     public bool C(List<int> books) {
         return books.Count == 0; <-
     }
 }
--- a.cpp
+#include <memory>
 void a() {
-  keep(new Job(1));
+  keep(std::make_unique<Job>(1));
 }
 void b(int n) {
-  keep(new Job(n));
+  keep(std::make_unique<Job>(n));
 }
--- b.cpp
 void c(int k) {
   keep(new Job(k + 1)); <-
 }
=== no patch that needs another class's member
--- a.ts
 export class A {
   logger = make();
   one(e) {
-    console.error(e);
+    this.logger.error(e);
   }
   two(f) {
-    if (f) console.error(f.message);
+    if (f) this.logger.error(f.message);
   }
   three(g) {
     console.error(g); <-
 =>    this.logger.error(g);
   }
 }
--- b.ts
 import { logger } from "./l";
 export function c(x) {
   console.error(x); <-
 }
=== no patch to what is assigned to
--- a.js
 export function a(r) {
-  return r.user.email;
+  return r.user?.email;
 }
 export function b(q) {
-  send(q.user.email);
+  send(q.user?.email);
 }
--- b.js
 export function c(req) {
   const to = req.user.email; <-
 =>  const to = req.user?.email;
 }
--- c.js
 export function d(req) {
   req.user.email = "x"; <-
 }
=== a query in a file with no grammar
--- monthly.sql
 SELECT customer_id, SUM(amount_cents)
 FROM ledger_entries
-WHERE booked_at > :period_start
+WHERE booked_at >= :period_start
 GROUP BY customer_id;
--- yearly.sql
 SELECT customer_id, SUM(amount_cents)
 FROM ledger_entries
 WHERE booked_at > :period_start <-
 =>WHERE booked_at >= :period_start
 GROUP BY customer_id;
=== a copy that takes its own name
--- refill_story_job.rb
 class RefillStoryJob < ApplicationJob
   queue_as :default
-  limits_concurrency to: 1, key: "prefill_page"
+  limits_concurrency to: 1, key: "refill_story"
 end
--- prefill_page_job.rb
 class PrefillPageJob < ApplicationJob
   queue_as :default
   limits_concurrency to: 1, key: "prefill_page"
 end
=== an amount that one file changes twice
--- limits.rb
-throttle("probe", period: 1.week.to_i)
+throttle("probe", period: 1.day.to_i)
 allow("local")
-throttle("spam", period: 1.week.to_i)
+throttle("spam", period: 1.day.to_i)
--- note.rb
 scope :recent, -> { since(1.week.ago) }
=== a path in the macros of a Rust test module
--- Cargo.toml
-path = "src/main.rs"
+path = "core/main.rs"
--- glob.rs
 #[cfg(test)]
 mod tests {
     ignored!(ig1, ROOT, "*.rs", "src/main.rs");
     ignored!(ig2, ROOT, "foo/", "foo", true);
 }
=== branches that trade places
--- prompt.py
 class Prompt:
     def check(self, value):
-        if self.is_loose:
-            return value.strip().lower() in [choice.lower() for choice in self.choices]
-        return value.strip() in self.choices
+        if not self.is_loose:
+            return value.strip() in self.choices
+        return value.strip().lower() in [choice.lower() for choice in self.choices]
     def pick(self, value):
         return self.choices[[choice.lower() for choice in self.choices].index(value.lower())]
=== lines that are joined replace nothing
--- capture.dart
-  parser
-    .push_located(data);
+  parser.push_located(data);
--- parser.dart
 void push_located(data) {}
=== an item that is added after one change of state, and not where the state stays
--- fsm.rs
 impl Fsm {
     fn suggest(&mut self) -> Vec<Effect> {
         self.state = State::Idle;
-        vec![Effect::Persist]
+        vec![Effect::Ended, Effect::Persist]
     }
     fn finish(&mut self) -> Vec<Effect> {
         self.state = State::Idle;
-        vec![Effect::Persist]
+        vec![Effect::Ended, Effect::Persist]
     }
     fn cancel(&mut self) -> Vec<Effect> {
         self.state = State::Idle;
         vec![Effect::Persist] <-
 =>        vec![Effect::Ended, Effect::Persist]
     }
     fn late(&mut self, id: Id) -> Vec<Effect> {
         self.session = id;
         vec![Effect::Persist]
     }
 }
=== a removed field that a schema still has
--- history.rs
 pub struct History {
     pub id: String,
-    pub hostname: String,
 }
--- history.proto
 message Entry { string hostname = 1; }
--- tail.rs
 fn tail() {
     let started_history = wire::next().unwrap();
     show(started_history.hostname);
 }
=== a function's result is its own business
--- hub.rs
-fn request(url: &Url) -> Result<Code> { ask(url) }
+fn request(url: &Url) -> Result<Code, HubError> { ask(url) }
-fn verify(url: &Url) -> Result<Token> { check(url) }
+fn verify(url: &Url) -> Result<Token, HubError> { check(url) }
--- api.rs
 fn fetch(url: &Url) -> Result<Response> { get(url) }
=== a call with no such value to pass
--- sync.rs
 fn push(engine: Engine) {
-    let (diff, _index) = engine.diff();
+    let (diff, index) = engine.diff();
-    engine.key_valid();
+    engine.key_valid_against(&index);
 }
 fn pull(engine: Engine) {
-    let (diff, _index) = engine.diff();
+    let (diff, index) = engine.diff();
-    engine.key_valid();
+    engine.key_valid_against(&index);
 }
 fn login(engine: Engine) {
     engine.key_valid();
 }
=== code that makes dummy data sets no example
--- SetupDummyAccount.php
 <?php
 function fill() {
-  app(CreateAccount::class)->execute($first);
+  (new CreateAccount)->execute($first);
-  app(CreateAccount::class)->execute($second);
+  (new CreateAccount)->execute($second);
 }
--- CreateUser.php
 <?php
 function create($input) {
   app(CreateAccount::class)->execute($input);
 }
=== a statement that needs a member which only the edited class gains
--- dates.py
 class Dates:
     def load(self, card):
         contact = find_contact(card.owner, card.vault)
+        self.prepare_types()
         refresh_contact(contact, card.revision)
         return contact.save()
+    def prepare_types(self): ...
--- labels.py
 class Labels:
     def load(self, card):
         contact = find_contact(card.owner, card.vault)
         refresh_contact(contact, card.revision)
         return contact.save()
=== markup gets no space after its bracket
--- a.xml
-<!DOCTYPE ui PUBLIC "old"><ui id="a"/>
+<ui id="b"/>
--- b.xml
-<!DOCTYPE ui PUBLIC "old"><ui id="a"/>
+<ui id="b"/>
--- c.xml
 <!DOCTYPE ui PUBLIC "old"><ui id="a"/> <-
 =><ui id="b"/>
=== artwork has no twins
--- a.svg
-<!DOCTYPE ui PUBLIC "old"><ui id="a"/>
+<ui id="b"/>
--- b.svg
-<!DOCTYPE ui PUBLIC "old"><ui id="a"/>
+<ui id="b"/>
--- c.svg
 <!DOCTYPE ui PUBLIC "old"><ui id="a"/>
=== every edit of a statement, though one is of code that stands in many places
--- access.js
 function showAccess(item, entry) {
-  item.setText(entry.title() + " - " + entry.username());
+  item.setText(entry.resolve(entry.title()) + " - " + entry.resolve(entry.username()));
 }
--- export.js
 function showExport(item, entry) {
   item.setText(entry.title() + " - " + entry.username()); <-
 =>  item.setText(entry.resolve(entry.title()) + " - " + entry.resolve(entry.username()));
 }
=== a new local, only where the call that takes it is made
--- keys.js
 function register(request, service) {
   const publicKey = request.getObject("publicKey");
   const origin = request.getString("origin");
   if (!isOriginAllowedWithLocalhost(browserSettings().allowLocalhost(), origin)) {
     return errorReply(request, ERROR_INVALID_URL_PROVIDED);
   }
+  const group = request.getString("group");
   const keys = connectionKeysOf(request);
   lockDatabase(service);
   startTimer(request);
   raiseWindow(service);
-  return service.register(publicKey, origin, keys);
+  return service.register(publicKey, origin, group, keys);
 }
 function signIn(request, service) {
   const publicKey = request.getObject("publicKey");
   const origin = request.getString("origin");
   if (!isOriginAllowedWithLocalhost(browserSettings().allowLocalhost(), origin)) {
     return errorReply(request, ERROR_INVALID_URL_PROVIDED);
   }
   const keys = connectionKeysOf(request);
   lockDatabase(service);
   startTimer(request);
   raiseWindow(service);
   return service.signIn(publicKey, origin, keys);
 }
 function renew(request, service) {
   const publicKey = request.getObject("publicKey");
   const origin = request.getString("origin");
   if (!isOriginAllowedWithLocalhost(browserSettings().allowLocalhost(), origin)) {
     return errorReply(request, ERROR_INVALID_URL_PROVIDED);
   }
   const keys = connectionKeysOf(request); <-
   lockDatabase(service);
   startTimer(request);
   raiseWindow(service);
   return service.register(publicKey, origin, keys);
 }
=== a test that is dropped once may be needed in a copy
--- periods.py
 def end_of(period, frequency):
     if frequency in HALF_YEARS:
         period.add_months(6)
-        if frequency in OVERSHOOTING_FREQUENCIES:
-            period.subtract_day(calendar_of(period))
+        period.subtract_day(calendar_of(period))
         return period.end_of_day()
     period.add_months(1)
     if frequency in OVERSHOOTING_FREQUENCIES:
         period.subtract_day(calendar_of(period))
     return period.end_of_day()
=== what one class's field is made of says nothing of another's
--- machines.py
 class MachinePanel:
-    role = attrs.RelatedAttr("role", linkify=True, colored=True)
+    role = attrs.NestedAttr("role", linkify=True, colored=True)
--- racks.py
 class RackPanel:
     role = attrs.RelatedAttr("role", linkify=True, colored=True)
=== an event's name
--- orders.js
-bus.emit("order.placed");
+bus.emit("order.created");
--- mail.js
 bus.on("order.placed", send); <-
 =>bus.on("order.created", send);
 bus.on("order.placed.late", warn);
`;

const leadsOf = testMarkedLeads(CASES);

test.each([
  [
    "every edit of a statement",
    "still has `entry.title()` and `entry.username()`, which this change rewrites at access.js:2",
  ],
  [
    "a statement, whatever follows it",
    "has `if err != nil { …` with no `defer in.Close()` after it, which this change adds after the same code at read.go:15, and likewise in 1 other place",
  ],
])("the words for %s", async (start, words) => {
  expect((await leadsOf(start))[0].message).toBe(words);
});

test("each entry gets the edit of its own key, in one patch", async () => {
  const entry = (key, more = "") => `    '${key}' => ['required', new IsPositiveAmount(CURRENCY_PLACES)${more}],\n`;
  const rules = (name, ...entries) =>
    `<?php\nfunction ${name}() {\n  return [\n    'title' => limitedText(TITLE_LENGTH),\n${entries.join("")}  ];\n}\n`;
  const [old, now] = [
    [entry("lowest"), entry("highest")],
    [entry("lowest", ", 'lte:highest'"), entry("highest", ", 'gte:lowest'")],
  ];
  const before = { "web.php": rules("web", ...old), "api.php": rules("api", ...old, entry("middle")) };
  const { leads } = (await contextOf(before, { "web.php": rules("web", ...now) })).result;
  expect(leads.map(({ patch }) => patch?.match(/(?<=^\+) .*\n/gm))).toEqual([now]);
});
