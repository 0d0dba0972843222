export const de = {
  "cups.text":
    "Alle spielen dieselben Runden und werden mit denen verglichen, die dieselben Karten hatten.",
  "cups.open": "Öffnen",
  "cups.mine": "Deine Turniere",
  "cups.mine.none": "Hier stehen die Turniere, die du spielst oder eröffnest.",
  "cups.public": "Offene Turniere",
  "cups.public.none": "Gerade gibt es keine.",

  // One tournament
  "cup.unnamed": "Turnier",
  "cup.daily": "Spiel des Tages, {day}",
  "cup.today": "Spiel des Tages",
  "cup.yesterday": "Das Spiel von gestern",
  "cup.status.open": "Noch nicht gestartet",
  "cup.status.playing": "Läuft",
  "cup.status.ended": "Beendet",
  "cup.status.cancelled": "Abgesagt",
  "cup.starts": "Beginn: {time}",
  "cup.until": "Offen bis {time}",
  "cup.game": "Spiel {game} von {games}",
  "cup.begins": "Spiel {game} von {games} beginnt.",
  "cup.waits": "Dein Turnierspiel hat begonnen. Verlass diese Ansicht, dann wirst du hingebracht.",
  "cup.entrants": { one: "{count} Person", other: "{count} Personen" },
  "cup.games": { one: "{count} Spiel", other: "{count} Spiele" },
  "cup.deals": { one: "{count} Runde", other: "{count} Runden" },
  "cup.seats": "{seats} pro Tisch",
  "cup.yours": "Du leitest es",
  "cup.how.daily":
    "Heute bekommen alle dieselben Karten, gegen dieselben Bots. Du hast einen Versuch.",
  "cup.how.solo": "Alle spielen dieselben Runden gegen Bots, wann sie wollen, mit einem Versuch.",
  "cup.how.live":
    "Alle spielen gleichzeitig, mit denselben Karten an jedem Tisch. Bots füllen Lücken.",
  "cup.play": "Spielen",
  "cup.enter": "Mitspielen",
  "cup.entered": "Du bist dabei. Lass die App offen: Sie bringt dich an deinen Tisch.",
  "cup.early": "Du kannst spielen, sobald es beginnt.",
  "cup.late": "Es läuft schon, darum kann niemand mehr einsteigen.",
  "cup.resume": "Zu deinem Tisch",
  "cup.between": "Das nächste Spiel beginnt, wenn alle Tische fertig sind. Du wirst hingebracht.",
  "cup.last": "Das war dein letztes Spiel. Andere Tische spielen noch.",
  "cup.sealed": "Nach dem Ende siehst du, wie andere jede Runde gespielt haben.",
  "cup.myGame": "Dein Spiel",
  "cup.withdraw": "Aussteigen",
  "cup.withdraw.text":
    "Ein Bot spielt für dich weiter. Du bleibst in der Tabelle, und jede verpasste Runde zählt 0.",
  "cup.withdrawn": "Du bist ausgestiegen.",
  "cup.return": "Wieder einsteigen",
  "cup.open": "Zum Turnier",
  "cup.link": "Link zum Turnier",

  // Standings
  "cup.standings": "Tabelle",
  "cup.nobody": "Noch ist niemand dabei.",
  "cup.rank": "Platz {rank} von {entrants}",
  "cup.percent": "So viel vom Feld hast du mit denselben Karten geschlagen.",
  "cup.percentSoFar":
    "So viel vom Feld hast du mit denselben Karten geschlagen. Das ändert sich, wenn andere spielen.",
  "cup.percent.all":
    "Die Prozente zeigen, wie viel vom Feld jemand mit denselben Karten geschlagen hat.",
  "cup.soFar": "bisher",
  "cup.share": "Ergebnis teilen",
  "cup.share.text": "Es verrät keine Karte.",
  "cup.bigScreen": "Groß anzeigen",
  "cup.enterAt": "Mitspielen: {link}",

  // One deal
  "cup.others": "So spielten andere",
  "cup.deal": "Runde {deal}",
  "cup.seat": "Sitz {seat}",
  "cup.led": "spielte aus",
  "cup.compare": "Mit den Karten von",
  "cup.spread": "Punkte mit diesen Karten",
  "cup.field": "Weniger ist besser. Es zählen alle Tische, und acht nur mit Bots.",
  "cup.field.cut":
    "Weniger ist besser. Es zählen die ersten {count} Tische, acht davon nur mit Bots.",
  "cup.tables": "Tische",
  "cup.tables.none": "Niemand hat diese Runde beendet.",
  "cup.someone": "Jemand",
  "cup.forfeit": "meist von einem Bot gespielt",
  "cup.hands": "Die Karten",

  // Making and directing
  "cup.make": "Turnier eröffnen",
  "cup.make.name": "Name",
  "cup.make.format": "Modus",
  "cup.format.live": "Live: alle gleichzeitig",
  "cup.format.solo": "Solo: wann es passt",
  "cup.make.deals": "Runden/Spiel",
  "cup.make.games": "Spiele",
  "cup.make.span": "Offen für",
  "cup.make.start": "Beginn (leer: wenn du startest)",
  "cup.make.badStart": "Wähle einen Beginn in den nächsten 31 Tagen, oder lass ihn leer.",
  "cup.direct": "Turnierleitung",
  "cup.direct.nobody": "Du kannst starten, sobald jemand dabei ist.",
  "cup.direct.no": "Jetzt nicht",
  "cup.direct.start": "Jetzt starten",
  "cup.direct.start.text":
    "Bei einem Live-Turnier kann danach niemand mehr einsteigen, auch du nicht.",
  "cup.direct.end": "Jetzt beenden",
  "cup.direct.end.text":
    "Laufende Spiele enden. Es zählen nur Runden, die jemand beendet hat, und alle Karten werden aufgedeckt.",
  "cup.direct.cancel": "Absagen",
  "cup.direct.cancel.text":
    "Laufende Spiele enden, und niemand gewinnt. Das lässt sich nicht zurücknehmen.",
  "cup.direct.remove": "{name} ausschließen",
  "cup.direct.remove.text":
    "Die Person verschwindet endgültig aus der Tabelle, und ihre Ergebnisse zählen für niemanden mehr.",
  "cup.direct.remove.yes": "Ausschließen",

  // Refusals, by reason or code
  "cup.refusal.not_found": "Dieses Turnier oder diese Runde gibt es nicht. Alte werden weggeräumt.",
  "cup.refusal.wrong_status": "Dafür ist es zu spät: Das Turnier ist schon weiter.",
  "cup.refusal.sealed": "Die Karten bleiben geheim, bis das Turnier zu Ende ist.",
  "cup.refusal.reserved":
    "Dieses Turnier ist für andere reserviert. Gehörst du dazu, öffne es in deiner Lobby.",
};
