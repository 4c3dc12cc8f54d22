import { PGlite } from "@electric-sql/pglite";
import escapeHtml from "escape-html";
import express from "express";
import { RobotsConfigError, reloadable } from "robotsmith";
import { guard, robots } from "robotsmith/express";
import { checkText, fallback, rulesOf } from "./rules.js";

const database = new PGlite(process.env.DATA_FOLDER);
await database.exec(`
  create table if not exists settings (text text not null, "isPrivate" boolean not null);
  insert into settings select 'User-agent: *\nDisallow: /admin', false
    where not exists (select from settings);`);

const readSettings = async () => (await database.query("select * from settings")).rows[0];
const source = reloadable(async () => rulesOf(await readSettings()), { fallback });

const form = ({ text, isPrivate }, notice = "") => `<!doctype html>
<title>Search engines</title>
<form method="post">
  <pre>${escapeHtml(notice)}</pre>
  <p><label>robots.txt<br><textarea name="text" rows="12" cols="60">${escapeHtml(text)}</textarea></label>
  <p><label><input type="checkbox" name="private"${isPrivate ? " checked" : ""}> Private site</label>
  <p><button>Save</button> <a href="/robots.txt">See the file</a>
</form>`;

const app = express();
app.use(robots(source), guard(source));
app.get("/", (_request, response) => response.send('A blog. <a href="/admin">Settings</a>'));

// Your own login and CSRF check go in front of these two.
app.get("/admin", async (_request, response) => response.send(form(await readSettings())));
app.post("/admin", express.urlencoded(), async ({ body = {} }, response) => {
  const settings = { text: String(body.text ?? ""), isPrivate: "private" in body };
  try {
    checkText(settings.text);
    source.validate(rulesOf(settings));
  } catch (failure) {
    if (!(failure instanceof RobotsConfigError)) throw failure;
    return response.status(422).send(form(settings, failure.message));
  }
  const values = [settings.text, settings.isPrivate];
  await database.query('update settings set text = $1, "isPrivate" = $2', values);
  await source.reload();
  response.send(form(settings, "Saved."));
});

const server = app.listen(process.env.PORT ?? 3000, "127.0.0.1", (error) => {
  if (error) throw error;
  console.log(`Open http://127.0.0.1:${server.address().port}/admin`);
});
