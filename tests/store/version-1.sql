PRAGMA application_id = 1346979668;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE faces (
        origin TEXT NOT NULL,
        player TEXT NOT NULL,
        face TEXT NOT NULL,
        count INTEGER NOT NULL,
        PRIMARY KEY (origin, player, face)
    ) WITHOUT ROWID;
INSERT INTO "faces" VALUES('camera','ada','2',1);
INSERT INTO "faces" VALUES('computer','cy','6',2);
INSERT INTO "faces" VALUES('entered','','2',3);
INSERT INTO "faces" VALUES('entered','','3',2);
INSERT INTO "faces" VALUES('entered','','4',1);
INSERT INTO "faces" VALUES('entered','ada','5',1);
INSERT INTO "faces" VALUES('entered','ada','6',1);
INSERT INTO "faces" VALUES('entered','ada','snouter',1);
INSERT INTO "faces" VALUES('entered','ada','trotter',1);
INSERT INTO "faces" VALUES('entered','ben','touching',1);
INSERT INTO "faces" VALUES('entered','zoë','2',1);
INSERT INTO "faces" VALUES('entered','zoë','3',1);
CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        started TEXT NOT NULL,
        rules TEXT NOT NULL,
        players TEXT NOT NULL,
        roll_off INTEGER NOT NULL,
        computers TEXT NOT NULL,
        details TEXT NOT NULL,
        marathon INTEGER,
        simulated INTEGER NOT NULL,
        resumable INTEGER NOT NULL
    );
INSERT INTO "games" VALUES(1,'2026-12-25T09:30:00+00:00','{"variant":"classic","target":10,"bad":1,"fair_finish":false}','["Ada","Zo\u00eb"]',1,'{}','{"animals":["owl","fox"]}',1,0,0);
INSERT INTO "games" VALUES(2,'2026-12-25T09:30:00+00:00','{"variant":"skunk","target":100,"bad":1,"fair_finish":false}','["Ada","Ben"]',0,'{}','{}',NULL,1,1);
INSERT INTO "games" VALUES(3,'2026-12-25T09:30:00+00:00','{"variant":"pigs","target":100,"bad":1,"fair_finish":false}','["Ada","Ben"]',0,'{}','{}',NULL,0,1);
INSERT INTO "games" VALUES(4,'2026-12-25T09:30:00+00:00','{"variant":"big-pig","target":100,"bad":6,"fair_finish":true}','["Ada","Ben"]',1,'{"Cy":"optimal"}','{}',NULL,0,1);
CREATE TABLE marathons (
        id INTEGER PRIMARY KEY,
        name TEXT NOT NULL,
        started TEXT NOT NULL,
        finished TEXT
    );
INSERT INTO "marathons" VALUES(1,'Summer','2026-12-25T09:30:00+00:00',NULL);
CREATE TABLE moves (
        game INTEGER NOT NULL,
        number INTEGER NOT NULL,
        player TEXT NOT NULL,
        move TEXT NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID;
INSERT INTO "moves" VALUES(1,0,'Ada','{"event":"roll","values":[2],"origin":"camera","picture":"p1"}');
INSERT INTO "moves" VALUES(1,1,'Zoë','{"event":"roll","values":[3],"origin":"entered"}');
INSERT INTO "moves" VALUES(1,2,'Zoë','{"event":"roll","values":[2],"origin":"entered"}');
INSERT INTO "moves" VALUES(1,3,'Zoë','{"event":"hold"}');
INSERT INTO "moves" VALUES(1,4,'Ada','{"event":"roll","values":[6],"origin":"entered"}');
INSERT INTO "moves" VALUES(1,5,'Ada','{"event":"roll","values":[5],"origin":"entered"}');
INSERT INTO "moves" VALUES(1,6,'Ada','{"event":"hold"}');
INSERT INTO "moves" VALUES(2,0,'','{"event":"roll","values":[3,4],"origin":"entered"}');
INSERT INTO "moves" VALUES(2,1,'','{"event":"sit","name":"Ada"}');
INSERT INTO "moves" VALUES(2,2,'','{"event":"roll","values":[2,2],"origin":"entered"}');
INSERT INTO "moves" VALUES(2,3,'','{"event":"hold"}');
INSERT INTO "moves" VALUES(2,4,'','{"event":"roll","values":[2,3],"origin":"entered"}');
INSERT INTO "moves" VALUES(2,5,'','{"event":"sit","name":"Ada"}');
INSERT INTO "moves" VALUES(2,6,'','{"event":"stand","name":"Ada"}');
INSERT INTO "moves" VALUES(3,0,'Ada','{"event":"roll","values":["trotter","snouter"],"origin":"entered"}');
INSERT INTO "moves" VALUES(3,1,'Ada','{"event":"hold"}');
INSERT INTO "moves" VALUES(3,2,'Ben','{"event":"roll","values":["touching"],"origin":"entered"}');
INSERT INTO "moves" VALUES(4,0,'Ada','{"event":"skip-roll-off"}');
INSERT INTO "moves" VALUES(4,1,'Ada','{"event":"join","name":"Cy"}');
INSERT INTO "moves" VALUES(4,2,'Ada','{"event":"head-start","name":"Ada","points":20}');
INSERT INTO "moves" VALUES(4,3,'Ada','{"event":"leave","name":"Ben"}');
INSERT INTO "moves" VALUES(4,4,'Ada','{"event":"next"}');
INSERT INTO "moves" VALUES(4,5,'Cy','{"event":"roll","values":[6,6],"origin":"computer"}');
CREATE TABLE names (key TEXT PRIMARY KEY, name TEXT NOT NULL, used INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "names" VALUES('ada','Ada',2);
INSERT INTO "names" VALUES('zoë','Zoë',1);
CREATE TABLE preferences (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "preferences" VALUES('muted','true');
CREATE TABLE results (
        game INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        player TEXT NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        turns INTEGER NOT NULL,
        busts INTEGER NOT NULL,
        best_turn INTEGER NOT NULL,
        PRIMARY KEY (game, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,0,'Ada',11,1,1,0,11);
INSERT INTO "results" VALUES(1,1,'Zoë',2,0,1,0,2);
CREATE INDEX games_by_marathon ON games (marathon) WHERE marathon IS NOT NULL;
COMMIT;
