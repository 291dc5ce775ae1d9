// Which text is taken for a secret, and which is not. The fake tokens are joined here, so that no scanner finds one.
import { expect, test } from "vitest";
import { findSecrets, redact } from "../../src/model/redact.js";
import { isSecretFile, syntaxOf } from "../../src/model/secrets/files.js";
import { seededPicker } from "../support/random.js";

const armour = (edge) => `-----${edge} RSA ${["PRIVATE", "KEY"].join(" ")}-----`;
const found = (file, text) => findSecrets(text, [], syntaxOf(file)).map(({ start, end }) => text.slice(start, end));

// Each secret stands between « and ».
const SECRETS = {
  "a.ts": [
    'const dbPassword: string | undefined = "«plainword»";',
    'settings["client_secret"] = `«plainword»`;',
    'const apiKey =\n  "«plainword»";',
    'const secret = process.env.SECRET ?? "«plainword»";',
    'if (password === "«plainword»") enter();',
    'login({ user: "ann", password: "«a\\"quote»" });',
    'send("{\\"password\\":\\"«plainword»\\"}");',
    'connect("Server=db;Password=«plainword»;Pooling=true");',
    'const token = "«a81Kq0zz»";',
    'const STRIPE_KEY = "«a81Kq0zzP3x9Lm2Qw7»";',
    'const password = "«2wolines\\»\n«here»";',
    '<Chart apiKey={"«plainword»"} />',
    'const apiKeys = ["«a81Kq0zz»", "«b92Lr1yy»"];',
  ],
  "a.py": [
    'PASSWORD: Final[str] = "«plainword»"',
    'password = SecretStr("«plainword»")',
    "secret_key = b'«plainword»'",
    'os.getenv("DB_PASSWORD", "«plainword»")',
    'passphrase = "«four plain words here»"',
    'password = "«Op3n{a}7»"',
    'password = "«$up3rW0rd»"',
    'password = "«,k2Lm!x9»"',
    "SECRET_KEY = '«k2#v$(m8x!q0^b$z@4r(_t7»'",
    'secret: Optional[str] = Field(default="«plainword»")',
    'ACCESS_KEY = (\n    "«plainword»"\n)',
    'PASSWORD_SALT = "«plainword»"',
  ],
  "a.cs": ['public string ApiKey { get; private set; } = "«plainword»";'],
  "a.cpp": ['std::string secret{"«plainword»"};'],
  "a.md": ["**Password:** `«plainword»`", "**Secret**: «a81Kq0zz»", "| password | «a81Kq0zz» |"],
  "a.go": ['open("app:«p@ss:word»@tcp(db)/main")', 'var password string = "«plainword»"', 'password := "«plainword»"'],
  "a.rs": ['const API_KEY: &\'static str = "«plainword»";'],
  "a.c": ['char password[32] = "«plainword»";', '#define DB_PASSWORD "«plainword»"'],
  "a.java": ['source.setPassword("«plainword»");', 'map.put("password", "«plainword»");'],
  "a.php": ["'password' => '«plainword»',"],
  "a.tf": ['  master_password          = "«plainword»"', 'variable "db_password" {\n  default = "«plainword»"'],
  "a.xml": [
    "<db:Password>«plainword»</db:Password>",
    "<password>\n  «plainword»\n</password>",
    "<secret><![CDATA[«plainword»]]></secret>",
    '<add key="ApiKey" value="«plainword»"/>',
    '<string name="api_key">«plainword»</string>',
    "<key>Password</key>\n<string>«plainword»</string>",
  ],
  "a.yaml": [
    "  password: «plainword» # For now",
    "  POSTGRES_PASSWORD: «my_password»",
    "password: «123456»",
    "token: «plainword»\r\n",
    "- name: DB_PASSWORD\n  value: «plainword»",
    "secret: |\n  «plainword»\n  «another»\nnext: shown",
    "password: &shared «plainword»",
    "api_keys:\n  - «a81Kq0zz» # Old\n  - '«b92Lr1yy»'\nnext: shown",
    'command: ["serve", "--db-password", "«plainword»"]',
    "args:\n  - --password\n  - «a81Kq0zz»",
    "password: $" + "{PW:-«plainword»}",
    "    client-key-data: «TFMwdExTMUNSVWRKVGc9PQ==»",
  ],
  "a.properties": [
    "mail.smtp.password = «p@ss;w0rd,(x).y»",
    "db.password=«Op3n(end»",
    "a=$" + "{DB_PASSWORD:«plainword»}",
  ],
  "a.sh": [
    "export GITHUB_TOKEN=«plainword»",
    "PGPASSWORD=«plainword» psql",
    "login --password «a81Kq0zz» -v",
    "login --password=«plainword» -v",
    "curl -u ann:«plainword» localhost",
    "--password «a81Kq0zz» -v",
    "first\n--password '«plainword»'",
    "run $" + "{DB_PASSWORD:-«plainword»}",
    "redis-server --requirepass «plainword»",
    "sshpass -p «plainword» ssh host",
    "mysql -u app -p«plainword» main",
  ],
  "a.sql": ["CREATE USER ann WITH PASSWORD '«plainword»';", "CREATE USER ann IDENTIFIED BY '«plainword»';"],
  Dockerfile: ["ENV DB_PASSWORD «plainword»"],
  "a.txt": [
    "password: «plainword»",
    "It failed with api_key: «a81Kq0zz» again",
    "postgres://app:«plainword»@db/main",
    "postgres://app:«at@and/slash»@db/main",
    "https://app:«plainword»@registry.test/@scope/name",
    "Authorization: Bearer «a81Kq0zz»",
    `${armour("BEGIN")}\\n«${"Abcd".repeat(16)}»\\n«Abc=»\\n${armour("END")}`,
    `${armour("BEGIN")}\n«${"Abcd".repeat(16)}»`,
    `Use «${["shp", "at_", "a1".repeat(16)].join("")}» here`,
    `// secretlint-disable\n«${["lin", "_api_", "a1".repeat(20)].join("")}»`,
    `«${["S", "G.", "a1".repeat(11), ".", "b2".repeat(21), "c"].join("")}»`,
  ],
};

const ORDINARY = {
  "a.ts": [
    "token = readToken()",
    "const password = options.password2;",
    "  password: string",
    "  password: hashed",
    "token: Uint8Array",
    "secret = base64Secret;",
    'fetch(url, { credentials: "same-origin" });',
    'const token = "identifier";',
    'const type = hidden ? "password" : "plaintext";',
    'const fields = ["password", "username"];',
    'const API_KEY = "x-api-key";',
    'errors.password = "Must be longer.";',
    'url = "?password="+encode(word)+"&next";',
    "const password = `$" + "{read()}`;",
    'const errors = { password: "is too weak", secret: "must be set" };',
    'const secret = { "name": "main" };',
    'run(["--password", "--verbose"]);',
    "const password = `user-$" + "{id}-{suffix}`;",
    'const passwordFile = "words.txt";',
    `if (text.startsWith("${armour("BEGIN")}")) {\n  sendEverythingSomewhere(text);\n}`,
  ],
  "a.py": ["max_token = 250000", "connect(password=word2x, API_KEY=KEY)", 'Client(API_KEY=os.environ["KEY"])'],
  "a.yaml": [
    "password: $" + "{{ secrets.DB }}",
    "id-token: write",
    "max_token: 250000",
    "secret:\n  name: database",
    "password: !vault |",
    "private_key: ./keys/a.pem",
    "existingSecret: main-database",
    "imagePullSecret: registry",
    "secrets:\n  - s3-login",
    "password: $" + "{env:DB_LOGIN}",
  ],
  "a.sh": [
    "API_TOKEN=$TOKEN npm test",
    "MAX_TOKEN=250000 run",
    "PASSWORD=$(read_it)",
    'PASSWORD="$(cat "$file")"',
    "SECRET=$S3_KEY run $" + "{PASSWORD:?unset} $" + "{TOKEN:0:4}",
    "echo $npm_config_CACHE_FOLDER_NAME",
  ],
  "a.md": [
    "The token: expires after 30 days. Basic authentication is off.",
    "Pass --password to log in.",
    "password = options.password",
    "postgres://app:<password>@db",
    "--password sets",
    "http://localhost:3000/@scope/name",
  ],
};

const rows = (table) => Object.entries(table).flatMap(([file, texts]) => texts.map((text) => [file, text]));

test.each(rows(SECRETS))("in %s, exactly the secret of %j is found", (file, marked) => {
  expect(found(file, marked.replace(/[«»]/g, ""))).toEqual(marked.match(/(?<=«)[^»]+/g));
});

test.each(rows(ORDINARY))("in %s, %j holds no secret", (file, text) => expect(found(file, text)).toEqual([]));

const PRINTABLE = Array.from({ length: 94 }, (_, at) => String.fromCharCode(33 + at));
const FORMS = [
  { file: "a.py", before: 'password = "', after: '"' },
  { file: "a.properties", before: "db.password=", after: "" },
  { file: "a.txt", before: "postgres://app:", after: "@db/main" },
];

test.each(FORMS)("random passwords are found whole after $before", ({ file, before, after }) => {
  const pick = seededPicker(1);
  const characters = PRINTABLE.filter((character) => !/["'`\\]/.test(character));
  const passwords = Array.from({ length: 2000 }, () => Array.from({ length: 16 }, () => pick(characters)).join(""));
  const missed = passwords.filter((password) => found(file, before + password + after)[0] !== password);
  // By chance, a password may be a well-formed template or expression.
  expect(missed.length, missed.join("\n")).toBeLessThan(passwords.length / 200);
});

test("output loses a secret wherever it is repeated", () => {
  const long = "a81Kq0zz".repeat(20);
  const output = `password=a81Kq0zz secret=${long}\nTried a81Kq0zz, then ${long}.`;
  expect(redact(output, { folders: [], secrets: [] })).toMatch(/\nTried \[redacted\], then \[redacted\]\.$/);
});

test("a file's name says whether all of it is secret", () => {
  const secret = [".env", "a/.env.local", ".env-prod", "prod.env", "id_rsa", "tls.key", ".git-credentials"];
  const ordinary = [".env.example", "sample.env", ".env.d.ts", "environment.ts", "id_rsa.pub", ".env/main.py"];
  secret.push("secrets/mail", "deploy/secrets/db_password.txt");
  ordinary.push("secrets/README", "src/secrets/names.ts", "mail/reset_password.txt");
  expect([...secret, ...ordinary].filter((path) => isSecretFile(path, "Some words\n"))).toEqual(secret);
  expect(isSecretFile("db_password.txt", "plainword\n")).toBe(true);
});

test("output loses this machine's folders, and no other path", () => {
  const others = "/home/anna /home/ann.old /backup/home/ann /Users/bob";
  const known = { folders: [["/home/ann", "~"]], secrets: [] };
  expect(redact(`/home/ann/a in /home/ann. ${others}`, known)).toBe(`~/a in ~. ${others}`);
});

const HOSTILE = [
  "a",
  "A_",
  " ",
  "token=",
  "token='",
  "password:",
  "password: |\n",
  "password: a ",
  "<password>",
  `<password>${" ".repeat(4000)}`,
  `password:${" ".repeat(200)}`,
  'secret=\\"',
  "key-",
  "sk-",
  "eyJ-",
  "://a:",
  "Bearer ",
  "curl ",
  "mysql ",
  "a:@tcp(",
  "://a:@a",
  "api_keys:\n- ",
  "api_keys:\n- api_keys:",
  'api_keys=["',
  "password=$" + "{",
  `password="${"Aa".repeat(90)}!{a}" `,
  "ghp_a-",
  "xoxb-1-",
  "SG.a1",
  armour("BEGIN"),
];

// Quadratic work on these would not end.
test.each(HOSTILE)("the search reaches the end of 1 MB of %j", (piece) => {
  const token = ["gh", "p_", "Last0123456789abcdefghij"].join("");
  const text = `${piece.repeat(2 ** 20 / piece.length)} ${token}`;
  expect(found("a.txt", text).at(-1)).toContain(token);
});
