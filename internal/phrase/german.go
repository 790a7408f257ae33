package phrase

import (
	"fmt"
	"time"

	"beckon/internal/chat"
)

// German is the German table. It says "du" to a member.
func German() Table {
	return Table{
		Lang:    LangGerman,
		Apology: "Tut mir leid, das konnte ich gerade nicht beantworten. Versuch es bitte gleich noch einmal.",
		LongExchange: "Das waren viele Antworten hintereinander. Ich höre auf, " +
			"falls ich mit einem anderen Bot rede. Um weiterzumachen, schreib %s in einer neuen Nachricht, " +
			"die keine Antwort ist.",
		FromAnnouncements: "Aus den Ankündigungen der Community:",

		Quoting:        "Ich habe kein Modell, deshalb zitiere ich die passendsten Nachrichten:",
		NothingFound:   "Dazu habe ich im Verlauf dieser Gruppe nichts gefunden.",
		SwitchedOff:    "Das ist in dieser Gruppe ausgeschaltet.",
		OwnersOnly:     "In dieser Gruppe dürfen das nur die Besitzer des Bots.",
		AdminsOnly:     "In dieser Gruppe dürfen das nur Admins und die Besitzer des Bots.",
		ReplyYes:       "Antworte innerhalb von 10 Minuten mit \"ja\" auf diese Nachricht.",
		NothingChanged: "Es wurde nichts geändert.",
		NotAllDone: "Ich konnte nicht alles erledigen. Frag bitte noch einmal nach dem, " +
			"was ich nicht bestätigt habe.",

		Reminders: germanReminders(),
		Lessons:   germanLessons(),
		Media:     germanMedia(),
		Notes:     germanNotes(),
		Polls:     germanPolls(),
		Lists:     germanLists(),
		Summaries: germanSummaries(),
		Documents: germanDocuments(),
		Commands:  germanCommands(),
		Dates:     germanDates(),
		Direct:    germanDirect(),
		Warnings:  germanWarnings(),
		Gaps:      germanGaps(),
		Reasons:   germanReasons(),
	}
}

func germanReminders() Reminders {
	return Reminders{
		Set: "Erinnerung gestellt. %s",
		When: "Wann soll ich dich erinnern? " +
			"Antworte mit einer Zeit, etwa \"20:00\" oder auf Englisch \"Friday at 20:00\".",
		Past: "Dieser Zeitpunkt ist schon vorbei. Wann soll ich dich erinnern?",
		GaveUp: "Ich habe die Zeit nicht verstanden und keine Erinnerung gestellt. " +
			"Versuch es auf Englisch: \"remind me tomorrow at 20:00 to ...\".",
		TooMany: "Mehr Erinnerungen kannst du hier nicht haben (%d). " +
			"Lösch erst eine; !erinnerungen zeigt sie.",
		TooOften:         "Eine Erinnerung kann sich höchstens alle %d Min. wiederholen.",
		TooLong:          "Eine Erinnerung darf höchstens %d Zeichen haben.",
		NotPrivate:       "Erinnerungen erscheinen in der Gruppe, wo alle sie sehen. Deshalb habe ich keine gestellt.",
		ConfirmChange:    "Die Erinnerung von %s ändern?\nBisher: %s\nDanach: %s",
		ConfirmCancel:    "Die Erinnerung von %s löschen? %s",
		Removed:          "Erinnerung gelöscht. %s",
		Gone:             "Erinnerung #%d steht nicht mehr an.",
		ChangedMeanwhile: "Erinnerung #%d wurde seit meiner Frage geändert oder ist vorbei. Ich habe sie so gelassen.",
		OutlivesTimer:    "Eine Erinnerung behält ihren Text, auch wenn selbstlöschende Nachrichten verschwunden sind.",
		For:              "für %s",
		ForGroup:         "für die Gruppe",
		Due:              "⏰ Erinnerung: %s",
		Late:             "(Verspätet: Sie war am %s fällig.)",
		Changed:          "Erinnerung geändert. %s",
		CancelledByEdit: "Erinnerung #%d ist gelöscht, weil die Bitte darum bearbeitet wurde. " +
			"Um sie neu zu stellen, schreib eine neue Nachricht.",
		KeptAfterEdit: "Die Bearbeitung ändert nichts an dieser Erinnerung. %s",
		SourceGone: "Erinnerung #%d ist gelöscht, weil etwas, worauf sie beruhte, gelöscht, " +
			"geändert oder vergessen wurde. Um sie neu zu stellen, schreib eine neue Nachricht.",
		PollSourceGone: "Ich habe meine Kopie deiner Umfrage samt Stimmen gelöscht, weil eine Nachricht, " +
			"die sie wiedergibt, gelöscht, geändert oder vergessen wurde. Ich zähle ihre Stimmen nicht mehr.",
		None:  "Es gibt keine Erinnerungen.",
		Which: "Welche? !erinnerungen zeigt die Nummern; schreib dann zum Beispiel !erinnerung löschen 3.",
		NotYours: "Löschen kann diese Erinnerung nur, wer sie gestellt hat, " +
			"für wen sie ist oder wer den Bot besitzt.",
		Cancelled: "Erinnerung #%d ist gelöscht.",
	}
}

func germanLessons() Lessons {
	return Lessons{
		SourceGone: "Ich habe etwas gelöscht, das du mir beigebracht hast, weil eine Nachricht, aus der es " +
			"stammt, gelöscht, geändert oder vergessen wurde. Um es mir wieder beizubringen, schreib " +
			"eine neue Nachricht.",
		NotesGone:     "Notizen: %s",
		ItemsGone:     "Einträge in Listen: %d",
		DocumentsGone: "Dokumente: %d",
		NoteKept:      "Notiz #%d gespeichert, \"%s\": %s",
		ItemKept:      "Zur Liste \"%s\" hinzugefügt: %s",
		DocumentKept:  "Ich habe das Dokument \"%s\" gelernt.",
		Outlives: "Was man mir beibringt, bleibt auch, wenn Nachrichten verschwinden. !vergiss mich löscht " +
			"es.",
		Forgotten: "Notizen, Einträge in Listen und Dokumente, die ich mitgelöscht habe: %d.",
	}
}

func germanMedia() Media {
	return Media{
		ViewOnce:       "Das wurde zur Einmalansicht gesendet, deshalb öffne ich es nicht.",
		Expired:        "An diese Datei komme ich nicht mehr heran. Schick sie bitte noch einmal.",
		Corrupt:        "Diese Datei ist beschädigt, ich kann sie nicht öffnen.",
		TooLarge:       "Diese Datei ist mir zu groß oder zu lang.",
		Unreadable:     "Solche Dateien kann ich hier nicht lesen.",
		NotNow:         "Das konnte ich gerade nicht herunterladen. Versuch es bitte noch einmal.",
		NotTranscribed: "Sprachnachrichten kann ich gerade nicht verstehen. Schreib es bitte.",
		Silence:        "In dieser Sprachnachricht habe ich niemanden sprechen hören.",
		NotStored: "Das schreibe ich nicht ab, weil die Person mich gebeten hat, " +
			"nichts Neues von ihr zu speichern.",
		NotSpoken: "(Sprachnachrichten gehen gerade nicht, deshalb hier schriftlich.)",
	}
}

func germanNotes() Notes {
	return Notes{
		Saved:            "Notiz gespeichert.\n%s",
		Replaced:         "Notiz ersetzt.\nVorher: %s\nJetzt: %s",
		Removed:          "Notiz gelöscht.\n%s",
		Outlives:         "Eine Notiz bleibt, auch wenn die Nachrichten der Gruppe abgelaufen sind.",
		ConfirmSave:      "Diese Notiz speichern?\n%s",
		ConfirmReplace:   "Diese Notiz ersetzen?\nJetzt: %s\nDanach: %s",
		ConfirmRemove:    "Diese Notiz löschen?\n%s",
		ConfirmOlder:     "Ersetzt sie diese ältere Notiz? Wenn nicht, behalte ich beide.\n%s",
		OutrankedBy:      "Eine Notiz der Leitung betrifft vielleicht dasselbe. Sie bleibt und hat Vorrang:\n%s",
		NotSaved:         "Nichts wurde gespeichert.",
		Kept:             "Ich habe Notiz #%d behalten.",
		ChangedMeanwhile: "Die Notizen haben sich seit meiner Frage geändert, daher lasse ich sie, wie sie sind.",
		Gone:             "Hier gibt es keine Notiz #%d.",
		Protected: "Notiz #%d ist von der Leitung. Nur Admins oder Besitzer " +
			"können sie ändern oder ihren Titel verwenden.",
		None:      "Es gibt keine Notizen.",
		NoMatch:   "Keine Notiz passt dazu.",
		Which:     "Welche? Schreib zum Beispiel %s",
		More:      "Noch %d weitere. Um sie zu sehen, schreib %s",
		Organiser: "Leitung",
		Member:    "Mitglied",
		ToRemove:  "Wenn ja, schreib %s",
		TooLong:   "Eine Notiz darf höchstens %d Zeichen haben, ihr Titel %d. Nichts wurde gespeichert.",
		TooMany:   "Diese Gruppe hat %d Notizen, mehr geht nicht. Lösche zuerst eine.",
		Unfit:     "Das scheint Zugangsdaten oder Steuerzeichen zu enthalten. Nichts wurde gespeichert.",
	}
}

func germanPolls() Polls {
	return Polls{
		TooFew: "Eine Umfrage braucht eine Frage und mindestens zwei Optionen, etwa so: poll: Was essen wir? " +
			"Pizza, Sushi",
		TooMany:  "Eine Umfrage darf höchstens %d Optionen haben.",
		TooLong:  "Die Frage darf höchstens %d Zeichen haben, jede Option %d.",
		Repeated: "Zwei dieser Optionen sind gleich. Sie müssen sich unterscheiden.",
	}
}

func germanLists() Lists {
	return Lists{
		Added:         "Hinzugefügt: %s",
		AlreadyThere:  "Steht schon drauf: %s",
		Removed:       "Entfernt: %s",
		NotThere:      "Nicht auf der Liste: %s",
		Emptied:       "Die Liste \"%s\" ist leer und damit gelöscht.",
		ConfirmRemove: "Das von der Liste \"%s\" entfernen? %s",
		ThenAdd:       "Und dann hinzufügen: %s",
		Untitled:      "Liste",
		None:          "Es gibt keine Listen.",
		NoSuchList:    "Es gibt keine Liste namens \"%s\".",
		Which:         "Welche Liste? Nenn ihren Namen, oder schreib !listen und den Namen, um sie zu sehen.",

		Gone:         "Einträge, die schon weg waren: %d",
		Outlives:     "Eine Liste behält ihre Einträge, auch wenn die Nachrichten verschwinden.",
		TooLong:      "Der Titel einer Liste darf höchstens %d Zeichen haben, jeder Eintrag %d.",
		TooManyItems: "Eine Liste darf höchstens %d Einträge haben.",
		TooManyLists: "Eine Gruppe darf höchstens %d Listen haben. Leere zuerst eine.",
		TooMuch:      "Das ist zu viel auf einmal. Frag in mehreren Schritten.",
		NotStorable:  "Das speichere ich nicht: Es sieht nach Zugangsdaten aus oder ist kein einfacher Text.",
	}
}

func germanSummaries() Summaries {
	return Summaries{
		Covers:        "Nachrichten: %d, von %s bis %s.",
		Omitted:       "Mein Limit an Modellaufrufen ist erreicht. Ausgelassene ältere Nachrichten: %d.",
		Untranscribed: "Ausgelassene Sprachnachrichten, deren Text ich nicht habe: %d.",
		Nothing:       "In dieser Zeit wurde nichts geschrieben.",
		NothingSince:  "Seit deiner Nachricht vom %s hat niemand sonst geschrieben.",
		NothingKept:   "Aus dieser Zeit habe ich keine Nachrichten, die ich zusammenfassen kann.",
	}
}

func germanDocuments() Documents {
	return Documents{
		Learned:        "Ich habe dieses Dokument gelernt:\n%s",
		Replaced:       "Es ersetzt die frühere Fassung:\n%s",
		Outlives:       "Ein Dokument bleibt, auch wenn die Nachrichten dieser Gruppe abgelaufen sind.",
		ConfirmReplace: "Dieses Dokument durch die neue Datei ersetzen?\n%s",
		Protected: "Nur Admins und Besitzer können dieses Dokument ersetzen. " +
			"Gib deiner Datei einen anderen Namen.\n%s",
		RemoveFirst: "Ein Dokument mit diesem Namen stammt von jemand anderem. Benenne die Datei um, " +
			"oder schreib zuerst %s\n%s",
		NoFile:       "Antworte mit \"lern das\" auf eine Text-, Markdown-, Word- oder PDF-Datei.",
		OptedOut:     "Ich behalte die Datei nicht, weil ihr Absender mich gebeten hat, nichts Neues zu speichern.",
		TooManyBytes: "Die Datei ist größer als %d MB. Teile sie auf, oder speichere sie ohne Bilder.",
		TooManyPages: "Das PDF hat mehr als %d Seiten. Bitte teile es auf.",
		TooManyChars: "Die Datei hat mehr als %d Zeichen Text. Bitte teile sie auf.",
		TooComplex:   "Die Datei braucht zu viel Zeit oder Speicher. Teile sie auf, oder speichere sie als Text.",
		Scan: "Das PDF enthält keinen Text und ist wohl ein Scan. " +
			"Lass zuerst eine Texterkennung (OCR) laufen.",
		Empty:  "Die Datei enthält keinen Text.",
		Locked: "Die Datei ist mit einem Passwort geschützt. Schick eine Kopie ohne Passwort.",
		Encoding: "Die Kodierung dieses Textes lese ich nicht. Speichere ihn als UTF-8, " +
			"und schick ihn noch einmal.",
		OldWord:   "Das ist eine alte Word-Datei (.doc). Speichere sie als .docx oder PDF.",
		OtherKind: "Ich kann nur Text-, Markdown-, Word- (.docx) und PDF-Dateien lernen.",
		NoPDFReader: "PDFs kann ich erst lesen, wenn mein Besitzer pdftotext installiert. " +
			"Eine .docx- oder Textdatei geht.",
		HoldsSecret: "Die Datei scheint Zugangsdaten zu enthalten, etwa einen API-Schlüssel. " +
			"Ich habe sie nicht behalten.",
		TooMany:  "Diese Gruppe hat %d Dokumente, mehr geht nicht. Lösche zuerst eines.",
		Pages:    "%d S.",
		Page:     "S. %d",
		None:     "Es gibt keine Dokumente.",
		More:     "Für weitere schreib %s",
		Removed:  "Ich habe dieses Dokument gelöscht:\n%s",
		NotYours: "Ein Dokument können nur Admins, Besitzer und die Person löschen, von der es stammt.",
		Gone:     "Hier gibt es kein Dokument #%d.",
	}
}

func germanCommands() Commands {
	return Commands{
		Verbs: map[Verb][]string{
			VerbHelp:      {"hilfe", "befehle"},
			VerbLists:     {"listen", "zeig die listen", "liste"},
			VerbReminders: {"erinnerungen", "meine erinnerungen"},
			VerbCancel: {
				"erinnerung löschen",
				"erinnerung loeschen",
				"lösche erinnerung",
				"lösch die erinnerung",
				"lösche die erinnerung",
			},
			VerbRemember: {"merken", "merk dir", "merke dir", "notiere"},
			VerbNotes:    {"notizen"},
			VerbUnnote:   {"notiz löschen", "lösche notiz"},
			VerbForgetMe: {"vergiss mich", "vergiss mich bitte", "bitte vergiss mich"},
			VerbYes:      {"ja", "ja bitte", "bestätigen"},
			VerbNo:       {"nein", "nein danke", "nee", "nie", "abbrechen"},
			VerbOptOut:   {"nicht speichern", "nicht mehr speichern"},
			VerbOptIn:    {"wieder speichern"},
			VerbOn:       {"einschalten"},
			VerbOff:      {"ausschalten"},
			VerbMute:     {"stumm", "pause"},
			VerbUnmute:   {"fortsetzen", "stumm aus"},
			VerbSarcasm:  {"sarkasmus"},
			VerbStats:    {"statistik"},
			VerbStatus:   {"status"},
			VerbResetCap: {"limit zurücksetzen", "limit zuruecksetzen"},
			VerbWhy:      {"warum"},
			VerbGaps:     {"lücken"},
			VerbDismiss:  {"verwerfen"},
			VerbID:       {"id"},
			VerbGroups:   {"gruppen"},
			VerbAllow:    {"erlauben"},

			VerbDocuments: {"dokumente"},
			VerbUnlearn:   {"dokument löschen", "lösche dokument"},
		},
		Help: map[Verb]string{
			VerbHelp:      ": diese Liste",
			VerbLists:     " [Name]: anzeigen",
			VerbReminders: ": die Liste; für eine neue schreib \"erinnere mich ...\"",
			VerbCancel:    " 3: eine von deinen löschen",
			VerbRemember:  " TEXT: Notiz speichern",
			VerbNotes:     " [Wörter]: sie zeigen",
			VerbUnnote:    " 3: eine löschen",
			VerbForgetMe:  ": löschen, was du hier geschrieben hast",
			VerbOptOut:    ": nichts mehr von dir speichern",
			VerbOptIn:     ": das rückgängig machen",
			VerbOn:        ": wieder sprechen",
			VerbOff:       ": schweigen, aber weiter mitlesen",
			VerbMute:      " [30m]: mich pausieren oder, mit Name, Antwort oder Erwähnung, das Mitglied ignorieren",
			VerbUnmute:    ": das rückgängig machen",
			VerbSarcasm:   " 0-3: von gar nicht bis bissig",
			VerbStats:     ": Nachrichten, Antworten und Kosten",
			VerbStatus:    ": Laufzeit und Antworten in dieser Stunde",
			VerbResetCap:  ": das Stundenlimit neu beginnen",
			VerbWhy:       ": warum ich geantwortet habe oder nicht; als Antwort auf eine Nachricht nur für diese",
			VerbGaps:      ": unbeantwortete Fragen",
			VerbDismiss:   " 3: eine davon streichen",
			VerbID:        ": die ID dieses Chats",
			VerbGroups:    ": die Gruppen, in denen ich bin",
			VerbAllow:     ": in dieser Gruppe mitlesen",

			VerbDocuments: ": mit \"lern das\" Gelerntes",
			VerbUnlearn:   " 3: eines löschen",
		},

		HowToCall: "Ich bin ein KI-Assistent. Ich merke mir, was hier gesagt wird, und melde mich nur, " +
			"wenn du %s schreibst oder mir antwortest.",
		ForOwners:    "Für Besitzer (im Einzelchat gilt ein Befehl mit Gruppennamen nur für diese Gruppe):",
		ForAdmins:    "Für Admins, in dieser Gruppe:",
		Usage:        "Das habe ich nicht verstanden. So geht es: %s",
		SentDirectly: "Ich habe das in den Einzelchat des Besitzers geschickt.",

		Everywhere: "in allen Gruppen",
		Here:       "hier",
		In:         "in %s",

		NotListed:   "In %s lese ich nicht mit. Schreib dort !erlauben, damit ich anfange.",
		NoSuchGroup: "Keine eingetragene Gruppe heißt %s. !gruppen zeigt sie.",
		NoGroups:    "Noch ist keine Gruppe eingetragen. Schreib in einer !erlauben.",
		OnlyInGroup: "Schreib das in der Gruppe selbst.",

		On: "Ich bin %s eingeschaltet.",
		StaysOff: "In %[1]s bleibe ich aus, weil du mich dort eigens ausgeschaltet hast. " +
			"Zum Einschalten schreib !einschalten %[1]s",
		Off: "Ich bin %s aus, bis du !einschalten schreibst. Ich merke mir weiterhin, was gesagt wird.",
		OffIn: "Ich bin in %[1]s aus, bis du !einschalten %[1]s schreibst. Ich merke mir weiterhin, " +
			"was gesagt wird.",
		PausedUntil: "Ich pausiere %s bis %s.",
		Muted:       "Ich ignoriere %s, bis du die Stummschaltung aufhebst.",
		MutedUntil:  "Ich ignoriere %s bis %s.",
		Unmuted:     "%s kann mich wieder rufen.",
		CapReset:    "Das Stundenlimit beginnt %s von vorn.",
		Sarcasm:     "Sarkasmus %s: %d (%s).",
		Tones:       [4]string{"keiner", "trocken", "neckend", "bissig"},

		ConfirmForget: "Soll ich alles, was du hier geschrieben oder mir beigebracht hast, " +
			"endgültig aus meinem Gedächtnis löschen? " +
			"Antworte innerhalb von 10 Minuten mit \"ja\" auf diese Nachricht.",
		Forgotten: "Erledigt: Ich lösche, was du hier geschrieben hast. Schon gesendete Antworten und das, " +
			"was der Anbieter des Modells bekommen hat, kann ich nicht zurückholen. " +
			"Damit ich auch Neues nicht speichere, schreib !nicht speichern.",
		NothingErased: "Es wurde nichts gelöscht.",
		BackupsRemain: "In früheren Sicherungen des Besitzers bleibt es, bis sie gelöscht werden.",
		UntiedNames: "Importierte Nachrichten unter Namen, die niemandem zugeordnet sind (%d), " +
			"konnte ich nicht erreichen. Ist einer deiner, bitte den Besitzer, ihn dir zuzuordnen.",
		UntiedNamesake: "Einer lautet wie deiner, aber einen Namen kann sich jeder geben. " +
			"Ich habe dem Besitzer Bescheid gesagt, der auch diese löschen kann.",
		OptedOut: "Ab jetzt speichere ich nichts, was du hier schreibst, und kann dir deshalb auch nicht antworten. " +
			"!wieder speichern macht das rückgängig, und !vergiss mich löscht das Bisherige.",
		OptedIn: "Ich speichere deine Nachrichten hier wieder.",

		Uptime:         "Laufzeit: %d T. %d Std. %d Min.",
		Status:         "%s: %s. Antworten: %s in dieser Stunde, %s heute.",
		StateOn:        "an",
		StateOff:       "aus",
		StateObserving: "liest nur mit",
		MutedMembers:   "Stummgeschaltet: %s.",
		SwitchedOffBy:  "Ausgeschaltet von %s.",

		NoSuchMember:  "Ich kenne %s kein Mitglied mit diesem Namen oder dieser Nummer.",
		MuteInGroup:   "Um ein Mitglied zu nennen, schreib zuerst die Gruppe: !stumm Familie Dana 2h",
		MuteLength:    "Stumm geht von einer Minute bis zu einem Jahr. Ohne Dauer gilt es, bis du es aufhebst.",
		CantMuteOwner: "Admins können keinen Besitzer des Bots stummschalten.",
		MutedByOwner:  "Ein Besitzer hat %s stummgeschaltet, also kann das nur ein Besitzer ändern.",
		WhichMember: "Das passt auf mehrere Mitglieder: %s. " +
			"Nenne den ganzen Namen oder die Nummer, oder erwähne die Person.",

		Stats: "%s. Nachrichten: %d, Mitglieder: %d, Antworten: %d, Fehler: %d. Kosten: %.2f $ heute, " +
			"%.2f $ insgesamt.",
		TopAskers:   "Am meisten fragen: %s.",
		NoDecisions: "Ich habe keine Entscheidung zu zeigen.",

		ListedMark:    "eingetragen",
		Allowed:       "Ich lese jetzt in %s mit. Sag den Mitgliedern bitte, dass gespeichert wird, was sie schreiben.",
		KeptRetention: "Sie behält ihr bisheriges retention, da das unter [bot] alte Nachrichten löschen würde.",
		NotAdopted: "Den als %s gespeicherten Verlauf kann sie nicht lesen, denn ein Name beweist nichts. " +
			"Wenn es ihrer ist, importiere die Datei noch einmal mit: beckon import FILE --group %s",
		AlreadyListed: "In %s lese ich schon mit.",
		NotSaved:      "Das konnte ich nicht speichern: %s",

		CommunityMark:          "Community: %s",
		AnnouncementGroupMark:  "Ankündigungsgruppe",
		ReadsAnnouncementsMark: "liest Ankündigungen",
		OfferAnnouncements: "Diese Gruppe gehört zu einer Community. Damit ich dort deren Ankündigungen nutze, " +
			"führe aus: beckon groups add %s --read-announcements",
	}
}

func germanDates() Dates {
	weekdays := [7]string{
		"Sonntag", "Montag", "Dienstag", "Mittwoch", "Donnerstag", "Freitag", "Samstag",
	}
	months := [12]string{
		"Januar", "Februar", "März", "April", "Mai", "Juni", "Juli", "August", "September", "Oktober",
		"November", "Dezember",
	}
	return Dates{
		Date: func(t time.Time) string {
			return fmt.Sprintf("%s, %d. %s %d", weekdays[t.Weekday()], t.Day(), months[t.Month()-1], t.Year())
		},
		At:         "%s um %s Uhr",
		Every:      germanEvery,
		Weekdays:   weekdays,
		Comma:      ", ",
		And:        " und ",
		Weekly:     "jeden %s",
		OnWeekdays: "%s am %s",
		NthWeekday: func(nth int, day time.Weekday) string {
			ordinals := [...]string{"ersten", "zweiten", "dritten", "vierten", "letzten"}
			return "am " + ordinals[nth] + " " + weekdays[day]
		},
		OnLastDay:  "%s am letzten Tag",
		OnMonthDay: "%s am %d.",
		Until:      "%s, bis %s",
	}
}

func germanDirect() Direct {
	return Direct{
		Hint:       "Frag mich hier nach einer deiner Gruppen; !hilfe zeigt die Befehle.",
		NoGroup:    "Noch ist keine Gruppe eingetragen, daher kann ich nicht antworten. !groups zeigt deine.",
		WhichGroup: "Um welche Gruppe geht es? Antworte mit ihrem Namen:%s",
		OnlyInGroup: "Von diesem Chat aus lese ich nur. Erinnerungen, Umfragen und andere Änderungen " +
			"gibt es in der Gruppe. Um mir etwas beizubringen, schreib: !remember %s: …",
	}
}

func germanEvery(count int, unit Unit) string {
	if count == 1 {
		return [...]string{
			"jede Minute", "jede Stunde", "jeden Tag", "jede Woche", "jeden Monat", "jedes Jahr",
		}[unit]
	}
	units := [...]string{"Minuten", "Stunden", "Tage", "Wochen", "Monate", "Jahre"}
	return fmt.Sprintf("alle %d %s", count, units[unit])
}

func germanWarnings() Warnings {
	return Warnings{
		NoAnswer:     "Ich konnte nicht antworten: %s",
		NoTranscript: "Ich konnte eine Sprachnachricht nicht in Text umwandeln: %s",
		NoVoiceNote:  "Ich konnte keine Sprachnachricht erstellen: %s",
		BadEdit:      "Diese Änderung ist ungültig, deshalb behalte ich die letzten gültigen Einstellungen. %s",
		LinkTrouble:  "Es gibt ein Problem mit WhatsApp: %s",
		BackupFailed: "Eine Sicherung ist fehlgeschlagen: %s. " +
			"Ich versuche es weiter und melde das nicht noch einmal. \"beckon status\" zeigt die letzte Sicherung.",
		StorageBack: "Ich konnte %s lang keine Nachrichten speichern, jetzt geht es wieder. Der Grund steht im Log.",
		PhoneQuiet: "Das Telefon hat seit über %s nichts gesendet. Prüf, " +
			"ob es in diesem Netz ist und ob Tasker oder MacroDroid noch läuft.",
		PhoneAway: "Vom Telefon mit der Nummer +%s habe ich seit %d Tagen nichts gehört. " +
			"Öffne dort WhatsApp und sende irgendeine Nachricht: Nach etwa 14 Tagen meldet WhatsApp mich ab.",
		Removed: "Ich bin nicht mehr in %s und kann dort weder lesen noch antworten. Falls das ein Versehen ist, " +
			"bitte einen Admin, diese Nummer wieder hinzuzufügen.",
		BudgetSpent: "Das heutige Budget von %s ist aufgebraucht. Ich antworte wieder ab Mitternacht " +
			"oder sobald du daily_budget_usd erhöhst.",
		DiskNearlyFull: "Der Datenträger mit %s ist fast voll: Es sind noch %d MiB frei. " +
			"Schaffe bald Platz, sonst kann ich keine Nachrichten mehr speichern.",

		Restored: "%s oder das zugehörige Log wurde im Betrieb gelöscht, verschoben oder ersetzt. " +
			"Ich habe die Datei vollständig wiederhergestellt.",
		SetAside: "Die Datei, die an ihrer Stelle lag, heißt jetzt %s. Daraus wird nie etwas gelöscht, " +
			"also lösch oder verschieb sie.",
		SettingsGone: "%s fehlt; schreib die Einstellungen vor dem nächsten Start neu.",
		StopFirst:    "Beende mich, bevor du den Datenordner änderst.",

		RefusedForNow: "WhatsApp hat meine Nachricht an %s abgelehnt. Ich versuche es weiter. " +
			"Vielleicht ist WhatsApp überlastet oder schränkt diese Nummer ein.",
		RefusedInGroup: "WhatsApp hat meine Nachricht an %s abgelehnt, sie wurde nicht gesendet. " +
			"Vielleicht darf ich dort nicht schreiben: Prüf, " +
			"ob diese Nummer noch in der Gruppe ist und ob sie Admin ist, falls nur Admins schreiben dürfen.",
		RefusedDirectly: "WhatsApp hat meine Nachricht an %s abgelehnt, sie wurde nicht zugestellt. Prüf, " +
			"ob jede Nummer in \"owners\" ein WhatsApp-Konto hat.",
		AnotherOwner: "einen anderen Besitzer",
		RefusalCode:  "(Code %d)",
		SaidOnce:     "Ich melde das erst wieder, nachdem dort eine Nachricht angekommen ist.",

		AskedToForget: "%s möchte in %s vergessen werden.",
		NamesakeRemains: "Unter demselben Namen importierte Nachrichten bleiben, " +
			"denn einen Namen kann sich jeder geben. Wenn sie von diesem Mitglied sind, lösch sie mit: %s",
		NamesRemain: "Es bleiben importierte Nachrichten unter Namen, die niemandem zugeordnet sind. " +
			"Gehört einer diesem Mitglied, lösch seine Nachrichten mit \"beckon forget --member\".",
		ListNames: "Das zeigt die Namen: %s",
	}
}

func germanGaps() Gaps {
	return Gaps{
		Kept:      "Ich weiß es nicht und habe deine Frage für die Organisatoren aufbewahrt.",
		TooMany:   "Zu viele Fragen warten auf die Organisatoren, darum habe ich diese nicht aufbewahrt.",
		Heading:   "Fragen, die ich nicht beantworten konnte:",
		None:      "Keine Frage wartet auf eine Antwort.",
		Askers:    "gefragt von %d",
		More:      "Und %d weitere, die folgen, wenn diese erledigt sind.",
		Which:     "Für welche Frage ist das? Ich habe nichts gespeichert. Die Nummern hier sind %s.",
		Answered:  "Frage %d ist beantwortet, mit dieser Notiz in %s:",
		OlderNote: "Diese ältere Notiz hat vielleicht dasselbe Thema. Um sie zu löschen, schreib %s",
		Dismissed: "Frage %d ist gestrichen.",
		Gone:      "Frage %d wartet nicht auf eine Antwort.",
		HowToAnswer: "Antworte auf diese Nachricht mit einer Zeile je Frage, etwa \"%d: deine Antwort\". " +
			"Die Mitglieder erfahren sie dann. Um eine zu streichen, schreib %s",
		TitleMayGo: "Ihr Titel verschwindet, wenn die Frage gelöscht wird oder abläuft. " +
			"Ein ganzer Satz hält darum länger.",
	}
}

func germanReasons() map[chat.Reason]string {
	return map[chat.Reason]string{
		chat.NotCalled:       "keine Antwort: ich wurde nicht gerufen",
		chat.Acknowledgement: "keine Antwort: es war nur ein Danke oder ein Lachen",
		chat.FollowUpsOff:    "keine Antwort: follow_ups ist aus, also muss auch eine Antwort mich rufen",
		chat.OwnMessage:      "keine Antwort: es war meine eigene Nachricht",
		chat.Forwarded:       "keine Antwort: sie war weitergeleitet",
		chat.Command:         "ein Befehl",
		chat.NotAnOwner:      "keine Antwort: dieser Befehl ist für Besitzer",
		chat.Observing:       "keine Antwort: in dieser Gruppe lese ich nur mit",
		chat.Stale:           "keine Antwort: sie war schon älter als stale_after",
		chat.SwitchedOff:     "keine Antwort: ich war aus oder pausiert",
		chat.Muted:           "keine Antwort: das Mitglied war stummgeschaltet",
		chat.OptedOut:        "keine Antwort: das Mitglied will nicht gespeichert werden",
		chat.NotACaller:      "keine Antwort: das Mitglied steht nicht in callers",
		chat.PostUnknown:     "keine Antwort: es war ein Kommentar zu einer Ankündigung, die ich nie gesehen habe",
		chat.AdminsOnly:      "keine Antwort: nur Admins dürfen schreiben, und ich bin keiner",
		chat.Cooldown:        "keine Antwort: zu kurz nach der letzten Frage des Mitglieds (cooldown)",
		chat.GroupCooldown:   "keine Antwort: zu kurz nach der letzten Frage in der Gruppe (group_cooldown)",
		chat.HourlyCap:       "keine Antwort: das Stundenlimit war erreicht",
		chat.DailyCap:        "keine Antwort: das Tageslimit war erreicht",
		chat.QueueFull:       "keine Antwort: zu viele Fragen warteten",
		chat.LongExchange:    "keine Antwort: zu viele Antworten hintereinander, wie von einem anderen Bot",
		chat.Queued:          "wartet auf die Antwort",
		chat.Answered:        "beantwortet",
		chat.ModelFailed:     "entschuldigt: das Modell ist ausgefallen",
		chat.OverBudget:      "keine Antwort: das Tagesbudget war aufgebraucht",
		chat.Withdrawn: "keine Antwort: sie oder eine in der Antwort zitierte Nachricht wurde vor dem " +
			"Senden gelöscht",
		chat.Continued:   "gewartet: die nächste Nachricht trat an ihre Stelle",
		chat.Unlisted:    "keine Antwort: die Gruppe war nicht mehr eingetragen",
		chat.Undelivered: "die Antwort konnte nicht zugestellt werden",
		chat.WrongGroup:  "gefiltert: ihr Titel nennt keine eingetragene Gruppe",
		chat.Noise:       "gefiltert: es war nur ein Emoji, ein Platzhalter oder eine Übersicht",
		chat.Duplicate:   "gefiltert: sie kam schon einmal",
		chat.BadSchema:   "gefiltert: ihr Inhalt hat die falsche Form",
		chat.NotAllowed:  "abgelehnt: ihre Adresse steht nicht in phone.allow",
		chat.RateLimited: "abgelehnt: zu viele auf einmal",
		chat.TooLarge:    "abgelehnt: sie war zu groß",
		chat.GaveUp:      "keine Antwort: jeder Versuch zu antworten wurde abgebrochen",
	}
}
