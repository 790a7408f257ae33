package phrase

import (
	"fmt"
	"strconv"
	"time"

	"beckon/internal/chat"
)

// French is the French table. It says "tu" to a member.
func French() Table {
	return Table{
		Lang:    LangFrench,
		Apology: "Désolé, je n'ai pas pu répondre. Réessaie dans un petit moment.",
		LongExchange: "Ça fait beaucoup de réponses d'affilée, alors je m'arrête, " +
			"au cas où je parlerais à un autre bot. Pour continuer, " +
			"écris %s dans un nouveau message qui ne soit pas une réponse.",
		FromAnnouncements: "Dans les annonces de la communauté :",

		Quoting:        "Je n'ai pas de modèle, alors je cite les messages les plus proches :",
		NothingFound:   "Je n'ai rien trouvé là-dessus dans l'historique du groupe.",
		SwitchedOff:    "C'est désactivé dans ce groupe.",
		OwnersOnly:     "Dans ce groupe, seuls les propriétaires du bot peuvent faire ça.",
		AdminsOnly:     "Dans ce groupe, seuls les admins et les propriétaires du bot peuvent faire ça.",
		ReplyYes:       "Réponds \"oui\" à ce message dans les 10 minutes.",
		NothingChanged: "Rien n'a été modifié.",
		NotAllDone:     "Je n'ai pas pu tout faire. Redemande-moi ce que je n'ai pas confirmé.",

		Reminders: frenchReminders(),
		Lessons:   frenchLessons(),
		Media:     frenchMedia(),
		Notes:     frenchNotes(),
		Polls:     frenchPolls(),
		Lists:     frenchLists(),
		Summaries: frenchSummaries(),
		Documents: frenchDocuments(),
		Commands:  frenchCommands(),
		Dates:     frenchDates(),
		Direct:    frenchDirect(),
		Warnings:  frenchWarnings(),
		Gaps:      frenchGaps(),
		Reasons:   frenchReasons(),
	}
}

func frenchReminders() Reminders {
	return Reminders{
		Set:  "Rappel créé. %s",
		When: "C'est pour quand ? Réponds avec l'heure, par exemple \"20:00\" ou, en anglais, \"Friday at 20:00\".",
		Past: "Cette heure est déjà passée. C'est pour quand ?",
		GaveUp: "Je n'ai pas compris l'heure, donc aucun rappel n'est créé. " +
			"Essaie en anglais : \"remind me tomorrow at 20:00 to ...\".",
		TooMany:  "Tu as atteint le maximum de rappels ici (%d). Annules-en un d'abord ; !rappels les affiche.",
		TooOften: "Un rappel peut se répéter au plus toutes les %d min.",
		TooLong:  "Un rappel peut faire au plus %d caractères.",
		NotPrivate: "Les rappels sont publiés dans le groupe, où tout le monde les voit, " +
			"alors je n'en ai pas créé.",
		ConfirmChange:    "Modifier le rappel créé par %s ?\nActuellement : %s\nEnsuite : %s",
		ConfirmCancel:    "Annuler le rappel créé par %s ? %s",
		Removed:          "Rappel annulé. %s",
		Gone:             "Le rappel #%d n'est plus en attente.",
		ChangedMeanwhile: "Le rappel #%d a changé ou pris fin depuis ma question, alors je n'y ai pas touché.",
		OutlivesTimer:    "Un rappel garde son texte même après la disparition des messages éphémères.",
		For:              "pour %s",
		ForGroup:         "pour le groupe",
		Due:              "⏰ Rappel : %s",
		Late:             "(En retard : c'était prévu le %s.)",
		Changed:          "Rappel modifié. %s",
		CancelledByEdit: "Le rappel #%d est annulé, car la demande a été modifiée. Pour le recréer, " +
			"demande-le dans un nouveau message.",
		KeptAfterEdit: "La modification ne change rien à ce rappel. %s",
		SourceGone: "Le rappel #%d est annulé, car un élément dont il était tiré a été supprimé, modifié ou oublié. " +
			"Pour le recréer, demande-le dans un nouveau message.",
		PollSourceGone: "J'ai effacé ma copie d'un sondage que tu avais demandé, et ses votes, " +
			"car un message qu'il reprend a été supprimé, modifié ou oublié. Je ne compte plus ses votes.",
		None:      "Il n'y a aucun rappel.",
		Which:     "Lequel ? !rappels affiche leurs numéros ; écris ensuite, par exemple, !annuler rappel 3.",
		NotYours:  "Seuls son auteur, son destinataire ou un propriétaire du bot peuvent annuler ce rappel.",
		Cancelled: "Le rappel #%d est annulé.",
	}
}

func frenchLessons() Lessons {
	return Lessons{
		SourceGone: "J'ai effacé quelque chose que tu m'avais appris, car un message dont cela venait a été " +
			"supprimé, modifié ou oublié. Pour me le réapprendre, demande-le dans un nouveau message.",
		NotesGone:     "Notes : %s",
		ItemsGone:     "Éléments de listes : %d",
		DocumentsGone: "Documents : %d",
		NoteKept:      "Note #%d enregistrée, \"%s\" : %s",
		ItemKept:      "Ajouté à la liste \"%s\" : %s",
		DocumentKept:  "J'ai appris le document \"%s\".",
		Outlives:      "Ce qu'on m'apprend reste quand les messages disparaissent. !oublie-moi l'efface.",
		Forgotten:     "Notes, éléments de listes et documents effacés aussi : %d.",
	}
}

func frenchMedia() Media {
	return Media{
		ViewOnce:       "Ça a été envoyé en vue unique, alors je ne l'ouvre pas.",
		Expired:        "Je ne peux plus récupérer ce fichier. Renvoie-le, s'il te plaît.",
		Corrupt:        "Ce fichier est endommagé, je ne peux pas l'ouvrir.",
		TooLarge:       "Ce fichier est trop gros ou trop long pour moi.",
		Unreadable:     "Je ne peux pas lire ce type de fichier ici.",
		NotNow:         "Je n'ai pas pu le télécharger pour l'instant. Réessaie.",
		NotTranscribed: "Je ne peux pas transcrire les messages vocaux pour le moment. Écris-le, s'il te plaît.",
		Silence:        "Je n'ai entendu personne parler dans ce message vocal.",
		NotStored: "Je ne le transcris pas, car la personne qui l'a envoyé m'a demandé de ne plus rien " +
			"enregistrer.",
		NotSpoken: "(Je ne peux pas faire de message vocal pour le moment, alors le voici par écrit.)",
	}
}

func frenchNotes() Notes {
	return Notes{
		Saved:            "Note enregistrée.\n%s",
		Replaced:         "Note remplacée.\nAvant : %s\nMaintenant : %s",
		Removed:          "Note supprimée.\n%s",
		Outlives:         "Une note reste quand les messages du groupe ont expiré.",
		ConfirmSave:      "Enregistrer cette note ?\n%s",
		ConfirmReplace:   "Remplacer cette note ?\nMaintenant : %s\nEnsuite : %s",
		ConfirmRemove:    "Supprimer cette note ?\n%s",
		ConfirmOlder:     "Remplace-t-elle cette note plus ancienne ? Sinon, je garde les deux.\n%s",
		OutrankedBy:      "Une note des responsables porte peut-être sur le même sujet. Elle reste, et fait foi :\n%s",
		NotSaved:         "Rien n'a été enregistré.",
		Kept:             "J'ai gardé la note #%d.",
		ChangedMeanwhile: "Les notes ont changé depuis ma question, alors je n'y ai pas touché.",
		Gone:             "Il n'y a pas de note #%d ici.",
		Protected: "La note #%d vient des responsables : seul un admin ou un " +
			"propriétaire peut la changer ou prendre son titre.",
		None:      "Il n'y a aucune note.",
		NoMatch:   "Aucune note ne correspond.",
		Which:     "Laquelle ? Écris par exemple %s",
		More:      "Encore %d. Pour les voir, écris %s",
		Organiser: "responsable",
		Member:    "membre",
		ToRemove:  "Si oui, écris %s",
		TooLong:   "Une note a au plus %d caractères, et son titre %d. Rien n'a donc été enregistré.",
		TooMany:   "Ce groupe a %d notes, le maximum. Supprimes-en une d'abord.",
		Unfit: "Cela semble contenir une clé secrète ou des symboles " +
			"spéciaux. Rien n'a donc été enregistré.",
	}
}

func frenchPolls() Polls {
	return Polls{
		TooFew: "Il faut une question et au moins deux options pour un sondage, comme ceci : poll: On mange quoi ? " +
			"pizza, sushi",
		TooMany:  "Un sondage peut avoir au plus %d options.",
		TooLong:  "La question peut faire au plus %d caractères, et chaque option %d.",
		Repeated: "Deux de ces options sont identiques. Elles doivent toutes être différentes.",
	}
}

func frenchLists() Lists {
	return Lists{
		Added:         "Ajouté : %s",
		AlreadyThere:  "Déjà dans la liste : %s",
		Removed:       "Retiré : %s",
		NotThere:      "Pas dans la liste : %s",
		Emptied:       "La liste \"%s\" est vide, elle est donc supprimée.",
		ConfirmRemove: "Retirer ceci de la liste \"%s\" ? %s",
		ThenAdd:       "Puis ajouter : %s",
		Untitled:      "Liste",
		None:          "Il n'y a aucune liste.",
		NoSuchList:    "Aucune liste ne s'appelle \"%s\".",
		Which:         "Quelle liste ? Donne son nom, ou écris !listes et son nom pour la voir.",

		Gone:         "Éléments déjà retirés : %d",
		Outlives:     "Une liste garde ses éléments après la disparition des messages.",
		TooLong:      "Le titre d'une liste peut faire au plus %d caractères, et chaque élément %d.",
		TooManyItems: "Une liste peut avoir au plus %d éléments.",
		TooManyLists: "Un groupe peut avoir au plus %d listes. Vides-en une d'abord.",
		TooMuch:      "C'est trop de changements à la fois. Demande-les en plusieurs fois.",
		NotStorable:  "Je ne peux pas garder ça : on dirait une clé secrète, ou ce n'est pas du texte simple.",
	}
}

func frenchSummaries() Summaries {
	return Summaries{
		Covers:        "Messages : %d, du %s au %s.",
		Omitted:       "J'ai atteint ma limite d'appels au modèle. Messages plus anciens laissés de côté : %d.",
		Untranscribed: "Messages vocaux laissés de côté, faute de transcription : %d.",
		Nothing:       "Rien n'a été écrit pendant cette période.",
		NothingSince:  "Personne d'autre n'a écrit depuis ton message du %s.",
		NothingKept:   "Je n'ai aucun message de cette période à résumer.",
	}
}

func frenchDocuments() Documents {
	return Documents{
		Learned:        "J'ai appris ce document :\n%s",
		Replaced:       "Il remplace la version précédente :\n%s",
		Outlives:       "Un document reste même quand les messages de ce groupe ont expiré.",
		ConfirmReplace: "Remplacer ce document par le nouveau fichier ?\n%s",
		Protected: "Seul un admin ou un propriétaire peut remplacer ce document. " +
			"Donne un autre nom à ton fichier.\n%s",
		RemoveFirst: "Quelqu'un d'autre m'a appris un document de ce nom. Renomme ton fichier, " +
			"ou écris d'abord %s\n%s",
		NoFile:       "Réponds \"apprends ça\" à un fichier texte, Markdown, Word ou PDF.",
		OptedOut:     "Je ne garde pas ce fichier, car son expéditeur m'a demandé de ne plus rien enregistrer.",
		TooManyBytes: "Ce fichier dépasse %d Mo. Découpe-le, ou enregistre-le sans ses images.",
		TooManyPages: "Ce PDF a plus de %d pages. Découpe-le, s'il te plaît.",
		TooManyChars: "Ce fichier a plus de %d caractères de texte. Découpe-le, s'il te plaît.",
		TooComplex:   "Lire ce fichier demande trop de temps ou de mémoire. Découpe-le, ou enregistre-le en texte.",
		Scan: "Ce PDF n'a pas de texte : c'est sans doute un scan. " +
			"Passe-le d'abord à la reconnaissance de texte (OCR).",
		Empty:     "Ce fichier n'a pas de texte.",
		Locked:    "Ce fichier est protégé par un mot de passe. Envoie une copie non protégée.",
		Encoding:  "Ce texte a un encodage que je ne lis pas. Enregistre-le en UTF-8, puis renvoie-le.",
		OldWord:   "C'est un ancien fichier Word (.doc). Enregistre-le en .docx ou en PDF.",
		OtherKind: "Je n'apprends que les fichiers texte, Markdown, Word (.docx) et PDF.",
		NoPDFReader: "Je ne peux pas lire de PDF tant que mon propriétaire n'a pas installé pdftotext. " +
			"Un .docx ou un fichier texte convient.",
		HoldsSecret: "Ce fichier semble contenir un secret, comme une clé d'API, donc je ne l'ai pas gardé.",
		TooMany:     "Ce groupe a %d documents, c'est le maximum. Supprimes-en un d'abord.",
		Pages:       "%d p.",
		Page:        "p. %d",
		None:        "Il n'y a pas de document.",
		More:        "Pour la suite, écris %s",
		Removed:     "J'ai supprimé ce document :\n%s",
		NotYours: "Seuls la personne qui me l'a appris, " +
			"un admin ou un propriétaire peuvent supprimer un document.",
		Gone: "Il n'y a pas de document #%d ici.",
	}
}

func frenchCommands() Commands {
	return Commands{
		Verbs: map[Verb][]string{
			VerbHelp:      {"aide", "commandes"},
			VerbLists:     {"listes", "voir les listes", "liste"},
			VerbReminders: {"rappels", "mes rappels"},
			VerbCancel:    {"annuler rappel", "annule le rappel", "annuler le rappel", "supprimer rappel"},
			VerbRemember:  {"retiens", "note"},
			VerbNotes:     {"notes"},
			VerbUnnote:    {"supprimer note", "supprime la note"},
			VerbForgetMe:  {"oublie-moi", "oublie moi", "oubliez-moi"},
			VerbYes:       {"oui", "oui merci", "je confirme"},
			VerbNo:        {"non", "non merci", "annuler"},
			VerbOptOut:    {"ne plus enregistrer", "n'enregistre plus mes messages"},
			VerbOptIn:     {"enregistre mes messages"},
			VerbOn:        {"activer", "allumer"},
			VerbOff:       {"désactiver", "éteindre"},
			VerbMute:      {"sourdine", "pause"},
			VerbUnmute:    {"reprendre", "fin de sourdine"},
			VerbSarcasm:   {"sarcasme"},
			VerbStats:     {"statistiques"},
			VerbStatus:    {"état", "statut"},
			VerbResetCap:  {"réinitialiser limite"},
			VerbWhy:       {"pourquoi"},
			VerbGaps:      {"lacunes"},
			VerbDismiss:   {"écarter"},
			VerbID:        {"id"},
			VerbGroups:    {"groupes"},
			VerbAllow:     {"autoriser"},

			VerbDocuments: {"documents"},
			VerbUnlearn:   {"supprimer document", "supprime le document", "supprimer le document"},
		},
		Help: map[Verb]string{
			VerbHelp:      " : cette liste",
			VerbLists:     " [nom] : les voir",
			VerbReminders: " : la liste ; pour en créer un, écris \"rappelle-moi ...\"",
			VerbCancel:    " 3 : annuler un des tiens",
			VerbRemember:  " TEXTE : garder une note",
			VerbNotes:     " [mots] : les voir",
			VerbUnnote:    " 3 : en ôter une",
			VerbForgetMe:  " : effacer ce que tu as écrit ici",
			VerbOptOut:    " : ne plus rien garder de toi",
			VerbOptIn:     " : annuler ça",
			VerbOn:        " : reprendre la parole",
			VerbOff:       " : me taire, tout en mémorisant",
			VerbMute:      " [30m] : me mettre en pause ou, avec nom, réponse ou mention, ignorer ce membre",
			VerbUnmute:    " : annuler ça",
			VerbSarcasm:   " 0-3 : d'aucun à mordant",
			VerbStats:     " : messages, réponses et coût",
			VerbStatus:    " : durée de marche et réponses de l'heure",
			VerbResetCap:  " : remettre à zéro la limite horaire",
			VerbWhy:       " : pourquoi j'ai répondu ou non ; en réponse à un message, pour celui-là",
			VerbGaps:      " : les questions sans réponse",
			VerbDismiss:   " 3 : en retirer une",
			VerbID:        " : l'identifiant de cette discussion",
			VerbGroups:    " : les groupes où je suis",
			VerbAllow:     " : commencer à écouter ce groupe",

			VerbDocuments: " : appris avec \"apprends ça\"",
			VerbUnlearn:   " 3 : en supprimer un",
		},

		HowToCall: "Je suis un assistant IA. Je retiens ce qui se dit ici, " +
			"et je ne parle que si tu écris %s ou si tu me réponds.",
		ForOwners:    "Pour les propriétaires (en privé, ajoute le nom d'un groupe pour n'agir que sur lui) :",
		ForAdmins:    "Pour les admins, dans ce groupe :",
		Usage:        "Je n'ai pas compris. Écris : %s",
		SentDirectly: "Je l'ai envoyé au propriétaire en privé.",

		Everywhere: "dans tous les groupes",
		Here:       "ici",
		In:         "dans %s",

		NotListed:   "Je n'écoute pas dans %s. Écris-y !autoriser pour que je commence.",
		NoSuchGroup: "Aucun groupe de la liste ne s'appelle %s. !groupes les affiche.",
		NoGroups:    "Aucun groupe n'est encore dans la liste. Écris !autoriser dans l'un d'eux.",
		OnlyInGroup: "Écris ça dans le groupe lui-même.",

		On: "Je suis activé %s.",
		StaysOff: "Je reste désactivé dans %[1]s, où tu m'as désactivé à part. Pour m'y activer, " +
			"écris !activer %[1]s",
		Off: "Je suis désactivé %s jusqu'à ce que tu écrives !activer. Je retiens toujours ce qui se dit.",
		OffIn: "Je suis désactivé dans %[1]s jusqu'à ce que tu écrives !activer %[1]s. " +
			"Je retiens toujours ce qui se dit.",
		PausedUntil: "Je suis en pause %s jusqu'à %s.",
		Muted:       "J'ignorerai %s jusqu'à ce que tu lèves la sourdine.",
		MutedUntil:  "J'ignorerai %s jusqu'à %s.",
		Unmuted:     "%s peut de nouveau m'appeler.",
		CapReset:    "La limite horaire repart de zéro %s.",
		Sarcasm:     "Sarcasme %s : %d (%s).",
		Tones:       [4]string{"aucun", "pince-sans-rire", "taquin", "mordant"},

		ConfirmForget: "Effacer de ma mémoire, pour de bon, tout ce que tu as écrit ou m'as appris ici ? " +
			"Réponds \"oui\" à ce message dans les 10 minutes.",
		Forgotten: "C'est fait : j'efface ce que tu as écrit ici. " +
			"Je ne peux pas retirer les réponses déjà publiées, ni ce qui a été envoyé au fournisseur du modèle. " +
			"Pour que je ne garde pas non plus tes prochains messages, écris !ne plus enregistrer.",
		NothingErased: "Rien n'a été effacé.",
		BackupsRemain: "Les anciennes sauvegardes du propriétaire le gardent jusqu'à leur suppression.",
		UntiedNames: "Je n'ai pas pu atteindre les messages importés sous des noms qui ne sont liés à personne " +
			"(%d). Si l'un est le tien, demande au propriétaire de te l'attribuer.",
		UntiedNamesake: "L'un est identique au tien, mais n'importe qui peut prendre un nom. " +
			"J'ai prévenu le propriétaire, qui peut effacer ceux-là aussi.",
		OptedOut: "Désormais, je ne garde rien de ce que tu écris ici, donc je ne peux pas te répondre non plus. " +
			"!enregistre mes messages annule ça, et !oublie-moi efface le passé.",
		OptedIn: "J'enregistre de nouveau tes messages ici.",

		Uptime:         "En marche depuis %d j %d h %d min.",
		Status:         "%s : %s. Réponses : %s cette heure-ci, %s aujourd'hui.",
		StateOn:        "activé",
		StateOff:       "désactivé",
		StateObserving: "en observation",
		MutedMembers:   "En sourdine : %s.",
		SwitchedOffBy:  "Désactivé par %s.",

		NoSuchMember:  "Je ne connais aucun membre avec ce nom ou ce numéro %s.",
		MuteInGroup:   "Pour nommer un membre, mets d'abord le groupe : !sourdine Famille Dana 2h",
		MuteLength:    "La sourdine dure d'une minute à un an. Sans durée, elle reste jusqu'à ce que tu la lèves.",
		CantMuteOwner: "Les admins ne peuvent pas mettre en sourdine un propriétaire du bot.",
		MutedByOwner:  "Un propriétaire a mis %s en sourdine, donc seul un propriétaire peut changer ça.",
		WhichMember: "Cela correspond à plusieurs membres : %s. " +
			"Donne le nom complet ou le numéro, ou fais une mention.",

		Stats: "%s. Messages : %d, membres : %d, réponses : %d, échecs : %d. Coût : %.2f $ aujourd'hui, " +
			"%.2f $ en tout.",
		TopAskers:   "Qui demande le plus : %s.",
		NoDecisions: "Je n'ai aucune décision à montrer.",

		ListedMark:    "dans la liste",
		Allowed:       "J'écoute maintenant dans %s. Préviens ses membres que ce qu'ils écrivent est enregistré.",
		KeptRetention: "Il garde son ancien retention, car celui de [bot] effacerait de vieux messages.",
		NotAdopted: "Il ne peut pas lire l'historique enregistré sous %s, car un nom ne prouve rien. " +
			"Si c'est bien son passé, réimporte le fichier avec : beckon import FILE --group %s",
		AlreadyListed: "J'écoute déjà dans %s.",
		NotSaved:      "Je n'ai pas pu l'enregistrer : %s",

		CommunityMark:          "communauté : %s",
		AnnouncementGroupMark:  "groupe d'annonces",
		ReadsAnnouncementsMark: "lit les annonces",
		OfferAnnouncements: "Ce groupe fait partie d'une communauté. Pour que je m'y appuie sur ses annonces, " +
			"lance : beckon groups add %s --read-announcements",
	}
}

func frenchDates() Dates {
	weekdays := [7]string{"dimanche", "lundi", "mardi", "mercredi", "jeudi", "vendredi", "samedi"}
	months := [12]string{
		"janvier", "février", "mars", "avril", "mai", "juin", "juillet", "août", "septembre", "octobre",
		"novembre", "décembre",
	}
	return Dates{
		Date: func(t time.Time) string {
			day := strconv.Itoa(t.Day())
			if t.Day() == 1 {
				day = "1er"
			}
			return fmt.Sprintf("%s %s %s %d", weekdays[t.Weekday()], day, months[t.Month()-1], t.Year())
		},
		At:         "%s à %s",
		Every:      frenchEvery,
		Weekdays:   weekdays,
		Comma:      ", ",
		And:        " et ",
		Weekly:     "chaque %s",
		OnWeekdays: "%s, le %s",
		NthWeekday: func(nth int, day time.Weekday) string {
			ordinals := [...]string{"premier", "deuxième", "troisième", "quatrième", "dernier"}
			return "le " + ordinals[nth] + " " + weekdays[day]
		},
		OnLastDay:  "%s le dernier jour",
		OnMonthDay: "%s le %d",
		Until:      "%s, jusqu'au %s",
	}
}

func frenchDirect() Direct {
	return Direct{
		Hint:       "Pose-moi ici une question sur l'un de tes groupes ; !aide affiche les commandes.",
		NoGroup:    "Aucun groupe n'est encore inscrit, je ne peux donc pas répondre. !groups affiche les tiens.",
		WhichGroup: "De quel groupe s'agit-il ? Réponds avec son nom :%s",
		OnlyInGroup: "Depuis cette discussion, je ne fais que lire. Un rappel, un sondage ou tout autre changement " +
			"se demande dans le groupe. Pour m'apprendre quelque chose : !remember %s: …",
	}
}

func frenchEvery(count int, unit Unit) string {
	if count == 1 {
		return "chaque " + [...]string{"minute", "heure", "jour", "semaine", "mois", "année"}[unit]
	}
	formats := [...]string{
		"toutes les %d minutes", "toutes les %d heures", "tous les %d jours", "toutes les %d semaines",
		"tous les %d mois", "tous les %d ans",
	}
	return fmt.Sprintf(formats[unit], count)
}

func frenchWarnings() Warnings {
	return Warnings{
		NoAnswer:     "Je n'ai pas pu répondre : %s",
		NoTranscript: "Je n'ai pas pu transcrire un message vocal : %s",
		NoVoiceNote:  "Je n'ai pas pu créer de message vocal : %s",
		BadEdit:      "Cette modification n'est pas valide, alors je garde les derniers réglages corrects. %s",
		LinkTrouble:  "Il y a un problème avec WhatsApp : %s",
		BackupFailed: "Une sauvegarde a échoué : %s. " +
			"Je réessaierai sans répéter ce message. \"beckon status\" montre la dernière sauvegarde.",
		StorageBack: "Je n'ai pas pu enregistrer de messages pendant %s, et c'est rétabli. Le journal dit pourquoi.",
		PhoneQuiet: "Le téléphone n'a rien envoyé depuis plus de %s. " +
			"Vérifie qu'il est sur ce réseau et que Tasker ou MacroDroid tourne toujours.",
		PhoneAway: "Je n'ai pas de nouvelles du téléphone du +%s depuis %d jours. " +
			"Ouvres-y WhatsApp et envoie un message : après environ 14 jours, WhatsApp me déconnecte.",
		Removed: "Je ne suis plus dans %s, donc je ne peux plus y lire ni répondre. Si c'est une erreur, " +
			"demande à un admin d'ajouter de nouveau ce numéro.",
		BudgetSpent: "Le budget du jour, %s, est épuisé. Je répondrai de nouveau à minuit, " +
			"ou quand tu augmenteras daily_budget_usd.",
		DiskNearlyFull: "Le disque qui contient %s est presque plein : il reste %d Mio. " +
			"Libère vite de la place, sinon je ne pourrai plus enregistrer les messages.",

		Restored: "%s ou son journal a été supprimé, déplacé ou remplacé pendant que je tournais, " +
			"alors je l'ai remis en entier.",
		SetAside: "Le fichier qui avait pris sa place est maintenant %s. Rien n'y est jamais effacé, " +
			"alors supprime-le ou déplace-le.",
		SettingsGone: "%s a disparu ; réécris les réglages avant le prochain démarrage.",
		StopFirst:    "Arrête-moi avant de toucher au dossier de données.",

		RefusedForNow: "WhatsApp a refusé mon message à %s. Je continue d'essayer. Il est peut-être surchargé, " +
			"ou il limite ce numéro.",
		RefusedInGroup: "WhatsApp a refusé mon message à %s, qui n'a donc pas été publié. " +
			"Je n'ai peut-être pas le droit d'y écrire : vérifie que ce numéro est toujours dans le groupe, " +
			"et qu'il est admin si seuls les admins peuvent écrire.",
		RefusedDirectly: "WhatsApp a refusé mon message à %s, qui n'a donc pas été remis. " +
			"Vérifie que chaque numéro de \"owners\" a un compte WhatsApp.",
		AnotherOwner: "un autre propriétaire",
		RefusalCode:  "(code %d)",
		SaidOnce:     "Je ne le redirai pas tant qu'un message n'y sera pas passé.",

		AskedToForget: "%s m'a demandé de l'oublier dans %s.",
		NamesakeRemains: "Il reste des messages importés sous le même nom, car n'importe qui peut prendre un nom. " +
			"S'ils sont de ce membre, efface-les avec : %s",
		NamesRemain: "Il reste des messages importés sous des noms liés à personne. Si l'un est le sien, " +
			"efface ses messages avec \"beckon forget --member\".",
		ListNames: "Ceci affiche les noms : %s",
	}
}

func frenchGaps() Gaps {
	return Gaps{
		Kept:      "Je n'ai pas la réponse, alors j'ai gardé la question pour les organisateurs.",
		TooMany:   "Trop de questions attendent les organisateurs, alors je n'ai pas gardé celle-ci.",
		Heading:   "Questions auxquelles je n'ai pas su répondre :",
		None:      "Aucune question n'attend de réponse.",
		Askers:    "demandé par %d",
		More:      "Et %d de plus, qui suivront quand celles-ci seront closes.",
		Which:     "C'est pour quelle question ? Je n'ai rien enregistré. Les numéros ici sont %s.",
		Answered:  "La question %d a sa réponse, avec cette note dans %s :",
		OlderNote: "Cette note plus ancienne traite peut-être du même sujet. Pour la supprimer, écris %s",
		Dismissed: "La question %d est écartée.",
		Gone:      "La question %d n'attend pas de réponse.",
		HowToAnswer: "Réponds à ce message avec une ligne par question, comme \"%d : ta réponse\". " +
			"Je la donnerai aux membres. Pour en retirer une, écris %s",
		TitleMayGo: "Son titre disparaît si la question est effacée ou expire, " +
			"donc une phrase complète dure mieux.",
	}
}

func frenchReasons() map[chat.Reason]string {
	return map[chat.Reason]string{
		chat.NotCalled:       "sans réponse : il ne m'appelait pas",
		chat.Acknowledgement: "sans réponse : ce n'était qu'un merci ou un rire",
		chat.FollowUpsOff:    "sans réponse : follow_ups est désactivé, il faut donc m'appeler même dans une réponse",
		chat.OwnMessage:      "sans réponse : c'était mon propre message",
		chat.Forwarded:       "sans réponse : c'était un message transféré",
		chat.Command:         "une commande",
		chat.NotAnOwner:      "sans réponse : cette commande est réservée aux propriétaires",
		chat.Observing:       "sans réponse : je ne fais qu'observer ce groupe",
		chat.Stale:           "sans réponse : il était déjà plus ancien que stale_after",
		chat.SwitchedOff:     "sans réponse : j'étais désactivé ou en pause",
		chat.Muted:           "sans réponse : ce membre était en sourdine",
		chat.OptedOut:        "sans réponse : ce membre refuse l'enregistrement de ses messages",
		chat.NotACaller:      "sans réponse : ce membre n'est pas dans callers",
		chat.PostUnknown: "sans réponse : il commentait une annonce que je n'ai jamais vue, " +
			"où je ne peux pas répondre",
		chat.AdminsOnly:    "sans réponse : seuls les admins peuvent écrire, et je n'en suis pas un",
		chat.Cooldown:      "sans réponse : trop tôt après sa dernière question (cooldown)",
		chat.GroupCooldown: "sans réponse : trop tôt après la dernière question du groupe (group_cooldown)",
		chat.HourlyCap:     "sans réponse : la limite horaire était atteinte",
		chat.DailyCap:      "sans réponse : la limite du jour était atteinte",
		chat.QueueFull:     "sans réponse : trop de questions attendaient",
		chat.LongExchange:  "sans réponse : trop de réponses d'affilée, comme avec un autre bot",
		chat.Queued:        "en attente de réponse",
		chat.Answered:      "répondu",
		chat.ModelFailed:   "excuses envoyées : le modèle a échoué",
		chat.OverBudget:    "sans réponse : le budget du jour était épuisé",
		chat.Withdrawn:     "sans réponse : lui, ou un message repris dans la réponse, a été supprimé avant l'envoi",
		chat.Continued:     "attente : le message suivant a pris sa place",
		chat.Unlisted:      "sans réponse : le groupe n'était plus dans la liste",
		chat.Undelivered:   "la réponse n'a pas pu être remise",
		chat.WrongGroup:    "filtré : son titre ne désigne aucun groupe de la liste",
		chat.Noise:         "filtré : ce n'était qu'un emoji, un texte de remplacement ou un résumé",
		chat.Duplicate:     "filtré : il était déjà arrivé",
		chat.BadSchema:     "filtré : son contenu est mal formé",
		chat.NotAllowed:    "refusé : son adresse n'est pas dans phone.allow",
		chat.RateLimited:   "refusé : trop de messages à la fois",
		chat.TooLarge:      "refusé : il était trop gros",
		chat.GaveUp:        "sans réponse : chaque tentative de réponse a été interrompue",
	}
}
