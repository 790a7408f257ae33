package phrase

import (
	"fmt"
	"time"

	"beckon/internal/chat"
)

// Spanish is the Spanish table. It says "tú" to a member.
func Spanish() Table {
	return Table{
		Lang:    LangSpanish,
		Apology: "Perdón, ahora mismo no he podido responder. Vuelve a intentarlo en un rato.",
		LongExchange: "Van muchas respuestas seguidas, así que paro por si estoy hablando con otro bot. " +
			"Para seguir, escribe %s en un mensaje nuevo que no sea una respuesta.",
		FromAnnouncements: "De los avisos de la comunidad:",

		Quoting:        "No tengo modelo, así que cito los mensajes que más se acercan:",
		NothingFound:   "No he encontrado nada sobre eso en el historial del grupo.",
		SwitchedOff:    "Eso está desactivado en este grupo.",
		OwnersOnly:     "En este grupo solo pueden hacer eso los dueños del bot.",
		AdminsOnly:     "En este grupo solo pueden hacer eso los administradores y los dueños del bot.",
		ReplyYes:       "Responde \"sí\" a este mensaje en un plazo de 10 minutos.",
		NothingChanged: "No he cambiado nada.",
		NotAllDone:     "No he podido hacerlo todo. Vuelve a pedirme lo que no he confirmado.",

		Reminders: spanishReminders(),
		Lessons:   spanishLessons(),
		Media:     spanishMedia(),
		Notes:     spanishNotes(),
		Polls:     spanishPolls(),
		Lists:     spanishLists(),
		Summaries: spanishSummaries(),
		Documents: spanishDocuments(),
		Commands:  spanishCommands(),
		Dates:     spanishDates(),
		Direct:    spanishDirect(),
		Warnings:  spanishWarnings(),
		Gaps:      spanishGaps(),
		Reasons:   spanishReasons(),
	}
}

func spanishReminders() Reminders {
	return Reminders{
		Set:  "Recordatorio creado. %s",
		When: "¿Cuándo te lo recuerdo? Responde con la hora, como \"20:00\" o, en inglés, \"Friday at 20:00\".",
		Past: "Esa hora ya pasó. ¿Cuándo te lo recuerdo?",
		GaveUp: "No he entendido la hora, así que no hay recordatorio. " +
			"Prueba en inglés: \"remind me tomorrow at 20:00 to ...\".",
		TooMany: "Has llegado al máximo de recordatorios aquí (%d). " +
			"Cancela uno primero; !recordatorios los muestra.",
		TooOften:         "Un recordatorio puede repetirse como mucho cada %d min.",
		TooLong:          "Un recordatorio puede tener como máximo %d caracteres.",
		NotPrivate:       "Los recordatorios se publican en el grupo y los ven todos, así que no he creado ninguno.",
		ConfirmChange:    "¿Cambio el recordatorio que creó %s?\nAhora: %s\nDespués: %s",
		ConfirmCancel:    "¿Cancelo el recordatorio que creó %s? %s",
		Removed:          "Recordatorio cancelado. %s",
		Gone:             "El recordatorio #%d ya no está pendiente.",
		ChangedMeanwhile: "El recordatorio #%d cambió o terminó desde que pregunté, así que no lo he tocado.",
		OutlivesTimer:    "Un recordatorio conserva su texto aunque los mensajes temporales desaparezcan.",
		For:              "para %s",
		ForGroup:         "para el grupo",
		Due:              "⏰ Recordatorio: %s",
		Late:             "(Con retraso: era para el %s.)",
		Changed:          "Recordatorio cambiado. %s",
		CancelledByEdit: "He cancelado el recordatorio #%d porque se editó el mensaje que lo pedía. " +
			"Para crearlo otra vez, pídelo en un mensaje nuevo.",
		KeptAfterEdit: "La edición no cambia este recordatorio. %s",
		SourceGone: "He cancelado el recordatorio #%d porque algo en lo que se basaba se borró, cambió o se olvidó. " +
			"Para crearlo otra vez, pídelo en un mensaje nuevo.",
		PollSourceGone: "He borrado mi copia de una encuesta que pediste, y sus votos, " +
			"porque un mensaje que repetía se borró, cambió o se olvidó. Ya no cuento sus votos.",
		None: "No hay recordatorios.",
		Which: "¿Cuál? !recordatorios muestra sus números; luego escribe, por ejemplo, " +
			"!cancelar recordatorio 3.",
		NotYours:  "Solo puede cancelarlo quien lo creó, la persona para quien es o un dueño del bot.",
		Cancelled: "Recordatorio #%d cancelado.",
	}
}

func spanishLessons() Lessons {
	return Lessons{
		SourceGone: "He borrado algo que me enseñaste, porque un mensaje del que venía se borró, cambió o se " +
			"olvidó. Para enseñármelo otra vez, pídelo en un mensaje nuevo.",
		NotesGone:     "Notas: %s",
		ItemsGone:     "Elementos de listas: %d",
		DocumentsGone: "Documentos: %d",
		NoteKept:      "He guardado la nota #%d, \"%s\": %s",
		ItemKept:      "Añadido a la lista \"%s\": %s",
		DocumentKept:  "He aprendido el documento \"%s\".",
		Outlives:      "Lo que me enseñan se queda aunque los mensajes desaparezcan. !olvídame lo borra.",
		Forgotten:     "Notas, elementos de listas y documentos que también he borrado: %d.",
	}
}

func spanishMedia() Media {
	return Media{
		ViewOnce:       "Eso se envió para verse una sola vez, así que no lo abro.",
		Expired:        "Ya no puedo descargar ese archivo. Envíalo otra vez, por favor.",
		Corrupt:        "Ese archivo está dañado y no puedo abrirlo.",
		TooLarge:       "Ese archivo es demasiado grande o largo para mí.",
		Unreadable:     "Aquí no puedo leer ese tipo de archivo.",
		NotNow:         "Ahora mismo no he podido descargarlo. Inténtalo otra vez.",
		NotTranscribed: "Ahora no puedo transcribir audios. Escríbelo, por favor.",
		Silence:        "No he oído a nadie hablar en ese audio.",
		NotStored:      "No lo transcribo porque quien lo envió me pidió que no guarde nada nuevo.",
		NotSpoken:      "(Ahora no puedo grabar audios, así que va por escrito.)",
	}
}

func spanishNotes() Notes {
	return Notes{
		Saved:            "Nota guardada.\n%s",
		Replaced:         "Nota reemplazada.\nAntes: %s\nAhora: %s",
		Removed:          "Nota borrada.\n%s",
		Outlives:         "Una nota se conserva cuando los mensajes del grupo ya han caducado.",
		ConfirmSave:      "¿Guardo esta nota?\n%s",
		ConfirmReplace:   "¿Reemplazo esta nota?\nAhora: %s\nDespués: %s",
		ConfirmRemove:    "¿Borro esta nota?\n%s",
		ConfirmOlder:     "¿Reemplaza a esta nota anterior? Si no, conservo las dos.\n%s",
		OutrankedBy:      "Puede que una nota de la organización trate de lo mismo. Se queda, y tiene prioridad:\n%s",
		NotSaved:         "No se guardó nada.",
		Kept:             "Conservé la nota #%d.",
		ChangedMeanwhile: "Las notas cambiaron desde que pregunté, así que las dejé como están.",
		Gone:             "Aquí no hay ninguna nota #%d.",
		Protected: "La nota #%d es de la organización, así que solo un admin o un " +
			"dueño puede cambiarla o usar su título.",
		None:      "No hay notas.",
		NoMatch:   "Ninguna nota coincide con eso.",
		Which:     "¿Cuál? Escribe, por ejemplo, %s",
		More:      "Hay %d más. Para verlas, escribe %s",
		Organiser: "organización",
		Member:    "miembro",
		ToRemove:  "Si es así, escribe %s",
		TooLong:   "Una nota admite como máximo %d caracteres, y su título %d, así que no se guardó nada.",
		TooMany:   "Este grupo tiene %d notas, que es el máximo. Borra una primero.",
		Unfit:     "Eso parece contener una credencial o símbolos especiales, así que no se guardó nada.",
	}
}

func spanishPolls() Polls {
	return Polls{
		TooFew:   "Una encuesta necesita una pregunta y al menos dos opciones, así: poll: ¿Qué cenamos? pizza, sushi",
		TooMany:  "Una encuesta puede tener como máximo %d opciones.",
		TooLong:  "La pregunta puede tener como máximo %d caracteres, y cada opción %d.",
		Repeated: "Dos de esas opciones son iguales. Tienen que ser distintas.",
	}
}

func spanishLists() Lists {
	return Lists{
		Added:         "Añadido: %s",
		AlreadyThere:  "Ya estaba: %s",
		Removed:       "Quitado: %s",
		NotThere:      "No está en la lista: %s",
		Emptied:       "La lista \"%s\" quedó vacía, así que ya no existe.",
		ConfirmRemove: "¿Quito esto de la lista \"%s\"? %s",
		ThenAdd:       "Y después añadir: %s",
		Untitled:      "Lista",
		None:          "No hay listas.",
		NoSuchList:    "No hay ninguna lista llamada \"%s\".",
		Which:         "¿Qué lista? Di su nombre, o escribe !listas y el nombre para verla.",

		Gone:         "Elementos que ya no estaban: %d",
		Outlives:     "La lista conserva sus elementos aunque los mensajes desaparezcan.",
		TooLong:      "El título de una lista puede tener como máximo %d caracteres, y cada elemento %d.",
		TooManyItems: "Una lista puede tener como máximo %d elementos.",
		TooManyLists: "Un grupo puede tener como máximo %d listas. Vacía una primero.",
		TooMuch:      "Son demasiados cambios a la vez. Pídelos por partes.",
		NotStorable:  "No puedo guardar eso en una lista: parece una credencial o no es texto normal.",
	}
}

func spanishSummaries() Summaries {
	return Summaries{
		Covers:        "Mensajes: %d, desde %s hasta %s.",
		Omitted:       "Llegué a mi límite de llamadas al modelo. Mensajes anteriores que quedan fuera: %d.",
		Untranscribed: "Audios que quedan fuera porque no tengo su transcripción: %d.",
		Nothing:       "No se escribió nada en ese tiempo.",
		NothingSince:  "Nadie más ha escrito desde tu último mensaje (%s).",
		NothingKept:   "No tengo mensajes de ese tiempo que pueda resumir.",
	}
}

func spanishDocuments() Documents {
	return Documents{
		Learned:        "He aprendido este documento:\n%s",
		Replaced:       "Sustituye a la versión anterior:\n%s",
		Outlives:       "Un documento se queda aunque los mensajes de este grupo caduquen.",
		ConfirmReplace: "¿Sustituyo este documento por el archivo nuevo?\n%s",
		Protected: "Solo un administrador o un propietario puede sustituir este documento. " +
			"Ponle otro nombre a tu archivo.\n%s",
		RemoveFirst: "Otra persona me enseñó un documento con ese nombre. Cambia el nombre del archivo, " +
			"o escribe antes %s\n%s",
		NoFile:       "Responde \"aprende esto\" a un archivo de texto, Markdown, Word o PDF.",
		OptedOut:     "No guardo ese archivo, porque quien lo envió me pidió que no guarde nada nuevo.",
		TooManyBytes: "Ese archivo ocupa más de %d MB. Divídelo o guárdalo sin las imágenes.",
		TooManyPages: "Ese PDF tiene más de %d páginas. Divídelo, por favor.",
		TooManyChars: "Ese archivo tiene más de %d caracteres de texto. Divídelo, por favor.",
		TooComplex:   "Leer ese archivo requiere demasiado tiempo o memoria. Divídelo o guárdalo como texto.",
		Scan: "Ese PDF no tiene texto; seguramente es un escaneo. " +
			"Pásale antes un reconocimiento de texto (OCR).",
		Empty:     "Ese archivo no tiene texto.",
		Locked:    "Ese archivo está protegido con contraseña. Envía una copia sin ella.",
		Encoding:  "Ese texto tiene una codificación que no leo. Guárdalo como UTF-8 y envíalo de nuevo.",
		OldWord:   "Es un archivo de Word antiguo (.doc). Guárdalo como .docx o PDF.",
		OtherKind: "Solo puedo aprender archivos de texto, Markdown, Word (.docx) y PDF.",
		NoPDFReader: "No puedo leer un PDF hasta que mi propietario instale pdftotext. " +
			"Sirve un .docx o un archivo de texto.",
		HoldsSecret: "Ese archivo parece contener una credencial, como una clave de API, así que no lo he guardado.",
		TooMany:     "Este grupo tiene %d documentos, que es el máximo. Borra uno primero.",
		Pages:       "%d págs.",
		Page:        "pág. %d",
		None:        "No hay documentos.",
		More:        "Para ver más, escribe %s",
		Removed:     "He borrado este documento:\n%s",
		NotYours:    "Solo puede borrar un documento quien lo enseñó, un administrador o un propietario.",
		Gone:        "Aquí no hay ningún documento #%d.",
	}
}

func spanishCommands() Commands {
	return Commands{
		Verbs: map[Verb][]string{
			VerbHelp:      {"ayuda", "comandos"},
			VerbLists:     {"listas", "ver listas", "lista"},
			VerbReminders: {"recordatorios", "mis recordatorios"},
			VerbCancel: {
				"cancelar recordatorio",
				"cancela el recordatorio",
				"cancelar el recordatorio",
				"borrar recordatorio",
			},
			VerbRemember: {"recuerda", "anota"},
			VerbNotes:    {"notas"},
			VerbUnnote:   {"borrar nota", "borra la nota"},
			VerbForgetMe: {"olvídame", "olvídate de mí", "olvídame por favor"},
			VerbYes:      {"sí", "sí por favor", "confirmo"},
			VerbNo:       {"no", "no gracias", "cancelar"},
			VerbOptOut:   {"no guardes mis mensajes", "no guardar"},
			VerbOptIn:    {"guarda mis mensajes"},
			VerbOn:       {"encender", "activar"},
			VerbOff:      {"apagar", "desactivar"},
			VerbMute:     {"silenciar", "pausa"},
			VerbUnmute:   {"reanudar", "dejar de silenciar"},
			VerbSarcasm:  {"sarcasmo"},
			VerbStats:    {"estadísticas"},
			VerbStatus:   {"estado"},
			VerbResetCap: {"reiniciar límite"},
			VerbWhy:      {"por qué", "porqué"},
			VerbGaps:     {"lagunas"},
			VerbDismiss:  {"descartar"},
			VerbID:       {"id"},
			VerbGroups:   {"grupos"},
			VerbAllow:    {"permitir"},

			VerbDocuments: {"documentos"},
			VerbUnlearn:   {"borrar documento", "borra el documento", "eliminar documento"},
		},
		Help: map[Verb]string{
			VerbHelp:      ": esta lista",
			VerbLists:     " [nombre]: verlas",
			VerbReminders: ": la lista; para crear uno, escribe \"recuérdame ...\"",
			VerbCancel:    " 3: cancelar uno tuyo",
			VerbRemember:  " TEXTO: guardar una nota",
			VerbNotes:     " [palabras]: verlas",
			VerbUnnote:    " 3: borrar una",
			VerbForgetMe:  ": borrar lo que escribiste aquí",
			VerbOptOut:    ": no guardar nada más tuyo",
			VerbOptIn:     ": deshacer eso",
			VerbOn:        ": volver a hablar",
			VerbOff:       ": callar, y seguir recordando",
			VerbMute:      " [30m]: pausarme o, con un nombre, respuesta o mención, ignorar a esa persona",
			VerbUnmute:    ": deshacer eso",
			VerbSarcasm:   " 0-3: de nada a mordaz",
			VerbStats:     ": mensajes, respuestas y gasto",
			VerbStatus:    ": tiempo en marcha y respuestas de esta hora",
			VerbResetCap:  ": poner a cero el límite por hora",
			VerbWhy:       ": por qué respondí o no; responde a un mensaje para preguntar por ese",
			VerbGaps:      ": lo que no supe responder",
			VerbDismiss:   " 3: quitar una",
			VerbID:        ": el id de este chat",
			VerbGroups:    ": los grupos en los que estoy",
			VerbAllow:     ": empezar a escuchar en este grupo",

			VerbDocuments: ": lo aprendido con \"aprende esto\"",
			VerbUnlearn:   " 3: borrar uno",
		},

		HowToCall: "Soy un asistente de IA. Recuerdo lo que se dice aquí, " +
			"y solo contesto si escribes %s o me respondes.",
		ForOwners:    "Para los dueños (en nuestro chat privado, añade el nombre de un grupo para actuar solo en él):",
		ForAdmins:    "Para los administradores, en este grupo:",
		Usage:        "No te he entendido. Se usa así: %s",
		SentDirectly: "Lo he enviado al chat privado del dueño.",

		Everywhere: "en todos los grupos",
		Here:       "aquí",
		In:         "en %s",

		NotListed:   "No escucho en %s. Escribe !permitir allí para que empiece.",
		NoSuchGroup: "Ningún grupo de la lista se llama %s. !grupos los muestra.",
		NoGroups:    "Todavía no hay ningún grupo en la lista. Escribe !permitir en uno.",
		OnlyInGroup: "Escribe eso en el propio grupo.",

		On: "Estoy encendido %s.",
		StaysOff: "Sigo apagado en %[1]s, donde me apagaste por separado. Para encenderme allí, " +
			"escribe !encender %[1]s",
		Off:         "Estoy apagado %s hasta que escribas !encender. Sigo recordando lo que se dice.",
		OffIn:       "Estoy apagado en %[1]s hasta que escribas !encender %[1]s. Sigo recordando lo que se dice.",
		PausedUntil: "Estoy en pausa %s hasta: %s.",
		Muted:       "Ignoraré a %s hasta que le quites el silencio.",
		MutedUntil:  "Ignoraré a %s hasta: %s.",
		Unmuted:     "%s ya puede volver a llamarme.",
		CapReset:    "El límite por hora vuelve a cero %s.",
		Sarcasm:     "Sarcasmo %s: %d (%s).",
		Tones:       [4]string{"ninguno", "seco", "burlón", "mordaz"},

		ConfirmForget: "¿Borro de mi memoria, para siempre, todo lo que has escrito o me has enseñado aquí? " +
			"Responde \"sí\" a este mensaje en un plazo de 10 minutos.",
		Forgotten: "Hecho: estoy borrando lo que escribiste aquí. " +
			"No puedo retirar las respuestas que ya publiqué ni lo que se envió al proveedor del modelo. " +
			"Para que tampoco guarde los mensajes nuevos, escribe !no guardes mis mensajes.",
		NothingErased: "No he borrado nada.",
		BackupsRemain: "Las copias de seguridad anteriores del dueño lo conservan hasta que se eliminen.",
		UntiedNames: "No he podido llegar a los mensajes importados con nombres que no están vinculados a nadie " +
			"(%d). Si alguno es tuyo, pide al dueño que lo vincule contigo.",
		UntiedNamesake: "Uno coincide con tu nombre, pero cualquiera puede ponerse un nombre. He avisado al dueño, " +
			"que puede borrar esos también.",
		OptedOut: "Desde ahora no guardo nada de lo que escribas aquí, así que tampoco puedo responderte. " +
			"!guarda mis mensajes lo deshace, y !olvídame borra lo anterior.",
		OptedIn: "Vuelvo a guardar tus mensajes aquí.",

		Uptime:         "En marcha desde hace %d d %d h %d min.",
		Status:         "%s: %s. Respuestas: %s esta hora, %s hoy.",
		StateOn:        "encendido",
		StateOff:       "apagado",
		StateObserving: "solo observo",
		MutedMembers:   "Silenciados: %s.",
		SwitchedOffBy:  "Lo apagó %s.",

		NoSuchMember:  "No conozco a nadie con ese nombre o número %s.",
		MuteInGroup:   "Para nombrar a alguien, pon primero el grupo: !silenciar Familia Dana 2h",
		MuteLength:    "Puedes silenciar de un minuto a un año. Sin plazo, dura hasta que lo deshagas.",
		CantMuteOwner: "Los administradores no pueden silenciar a un dueño del bot.",
		MutedByOwner:  "Un dueño silenció a %s, así que solo un dueño puede cambiarlo.",
		WhichMember: "Eso coincide con varias personas: %s. " +
			"Da el nombre completo o el número, o usa una mención.",

		Stats: "%s. Mensajes: %d, miembros: %d, respuestas: %d, fallos: %d. Gasto: US$%.2f hoy, " +
			"US$%.2f en total.",
		TopAskers:   "Quienes más preguntan: %s.",
		NoDecisions: "No tengo ninguna decisión que mostrar.",

		ListedMark:    "en la lista",
		Allowed:       "Ya escucho en %s. Avisa a sus miembros de que lo que escriben se guarda.",
		KeptRetention: "Conserva el retention que tenía, porque el de [bot] borraría mensajes antiguos.",
		NotAdopted: "No puede leer el historial guardado como %s, porque un nombre no prueba nada. " +
			"Si ese es su pasado, importa otra vez el archivo con: beckon import FILE --group %s",
		AlreadyListed: "Ya estaba escuchando en %s.",
		NotSaved:      "No he podido guardarlo: %s",

		CommunityMark:          "comunidad: %s",
		AnnouncementGroupMark:  "grupo de avisos",
		ReadsAnnouncementsMark: "lee los avisos",
		OfferAnnouncements: "Este grupo forma parte de una comunidad. Para que use en él sus avisos, ejecuta: " +
			"beckon groups add %s --read-announcements",
	}
}

func spanishDates() Dates {
	weekdays := [7]string{"domingo", "lunes", "martes", "miércoles", "jueves", "viernes", "sábado"}
	months := [12]string{
		"enero", "febrero", "marzo", "abril", "mayo", "junio", "julio", "agosto", "septiembre", "octubre",
		"noviembre", "diciembre",
	}
	return Dates{
		Date: func(t time.Time) string {
			return fmt.Sprintf("%s %d de %s de %d", weekdays[t.Weekday()], t.Day(), months[t.Month()-1], t.Year())
		},
		At:         "%s a las %s",
		Every:      spanishEvery,
		Weekdays:   [7]string{"domingos", "lunes", "martes", "miércoles", "jueves", "viernes", "sábados"},
		Comma:      ", ",
		And:        " y ",
		Weekly:     "todos los %s",
		OnWeekdays: "%s, los %s",
		NthWeekday: func(nth int, day time.Weekday) string {
			ordinals := [...]string{"primer", "segundo", "tercer", "cuarto", "último"}
			return "el " + ordinals[nth] + " " + weekdays[day]
		},
		OnLastDay:  "%s el último día",
		OnMonthDay: "%s el día %d",
		Until:      "%s, hasta el %s",
	}
}

func spanishDirect() Direct {
	return Direct{
		Hint:       "Pregúntame aquí por uno de tus grupos; !ayuda muestra los comandos.",
		NoGroup:    "Aún no hay ningún grupo en la lista, así que no puedo responder. !groups muestra los tuyos.",
		WhichGroup: "¿De qué grupo se trata? Responde con su nombre:%s",
		OnlyInGroup: "Desde este chat solo leo. Pide en el grupo un recordatorio, una encuesta u otro cambio. " +
			"Para enseñarme algo, escribe: !remember %s: …",
	}
}

func spanishEvery(count int, unit Unit) string {
	if count == 1 {
		return "cada " + [...]string{"minuto", "hora", "día", "semana", "mes", "año"}[unit]
	}
	units := [...]string{"minutos", "horas", "días", "semanas", "meses", "años"}
	return fmt.Sprintf("cada %d %s", count, units[unit])
}

func spanishWarnings() Warnings {
	return Warnings{
		NoAnswer:     "No he podido responder: %s",
		NoTranscript: "No he podido transcribir un audio: %s",
		NoVoiceNote:  "No he podido grabar un audio: %s",
		BadEdit:      "Ese cambio no es válido, así que sigo con los últimos ajustes correctos. %s",
		LinkTrouble:  "Hay un problema con WhatsApp: %s",
		BackupFailed: "Ha fallado una copia de seguridad: %s. " +
			"Seguiré intentándolo, sin repetir este aviso. \"beckon status\" muestra la última copia.",
		StorageBack: "No pude guardar mensajes durante %s, y ya vuelvo a poder. El registro dice por qué.",
		PhoneQuiet: "El teléfono lleva más de %s sin enviar nada. " +
			"Comprueba que está en esta red y que Tasker o MacroDroid sigue en marcha.",
		PhoneAway: "No sé nada del teléfono de +%s desde hace %d días. " +
			"Abre WhatsApp en él y envía cualquier mensaje: tras unos 14 días, WhatsApp me desvincula.",
		Removed: "Ya no estoy en %s, así que no puedo leer ni responder allí. Si es un error, " +
			"pide a un administrador que vuelva a añadir este número.",
		BudgetSpent: "Se agotó el presupuesto de hoy, de %s. Volveré a responder a medianoche, " +
			"o cuando subas daily_budget_usd.",
		DiskNearlyFull: "El disco donde está %s está casi lleno: quedan %d MiB. " +
			"Libera espacio pronto, o no podré guardar mensajes.",

		Restored: "%s o su registro se borró, se movió o se reemplazó mientras yo funcionaba, " +
			"así que lo he repuesto entero.",
		SetAside: "El archivo que ocupaba su lugar ahora es %s. De él nunca se borra nada, " +
			"así que elimínalo o llévatelo a otro sitio.",
		SettingsGone: "Falta %s; vuelve a escribir los ajustes antes del próximo arranque.",
		StopFirst:    "Detenme antes de cambiar la carpeta de datos.",

		RefusedForNow: "WhatsApp rechazó mi mensaje a %s. Sigo intentándolo. " +
			"Puede que esté saturado o que esté limitando este número.",
		RefusedInGroup: "WhatsApp rechazó mi mensaje a %s, así que no se publicó. Quizá no puedo escribir allí: " +
			"comprueba que este número sigue en el grupo, " +
			"y que es administrador si solo pueden escribir los administradores.",
		RefusedDirectly: "WhatsApp rechazó mi mensaje a %s, así que no se entregó. " +
			"Comprueba que cada número de \"owners\" tiene cuenta de WhatsApp.",
		AnotherOwner: "otro dueño",
		RefusalCode:  "(código %d)",
		SaidOnce:     "No lo repetiré hasta que llegue allí algún mensaje.",

		AskedToForget: "%s me ha pedido que borre lo suyo en %s.",
		NamesakeRemains: "Quedan mensajes importados con el mismo nombre, " +
			"porque cualquiera puede ponerse un nombre. Si son de esta persona, bórralos con: %s",
		NamesRemain: "Quedan mensajes importados con nombres que no están vinculados a nadie. Si alguno es suyo, " +
			"borra sus mensajes con \"beckon forget --member\".",
		ListNames: "Esto muestra los nombres: %s",
	}
}

func spanishGaps() Gaps {
	return Gaps{
		Kept:      "No tengo la respuesta, así que guardé tu pregunta para los organizadores.",
		TooMany:   "Hay demasiadas preguntas esperando a los organizadores, así que no guardé esta.",
		Heading:   "Preguntas que no supe responder:",
		None:      "No hay preguntas esperando respuesta.",
		Askers:    "personas que preguntaron: %d",
		More:      "Y %d más, que aparecerán al cerrar estas.",
		Which:     "¿Para qué pregunta es? No guardé nada. Los números aquí son %s.",
		Answered:  "La pregunta %d queda respondida, con esta nota en %s:",
		OlderNote: "Esta nota anterior puede tratar del mismo tema. Para borrarla, escribe %s",
		Dismissed: "La pregunta %d queda descartada.",
		Gone:      "La pregunta %d no está esperando respuesta.",
		HowToAnswer: "Responde a este mensaje con una línea por pregunta, como \"%d: tu respuesta\". " +
			"Se la diré a los miembros. Para quitar una, escribe %s",
		TitleMayGo: "Su título desaparece si la pregunta se borra o caduca, " +
			"así que una frase completa dura más.",
	}
}

func spanishReasons() map[chat.Reason]string {
	return map[chat.Reason]string{
		chat.NotCalled:       "sin respuesta: no me llamaba",
		chat.Acknowledgement: "sin respuesta: solo era un gracias o una risa",
		chat.FollowUpsOff: "sin respuesta: follow_ups está desactivado, " +
			"así que hay que nombrarme también al responder",
		chat.OwnMessage:    "sin respuesta: era un mensaje mío",
		chat.Forwarded:     "sin respuesta: era un mensaje reenviado",
		chat.Command:       "un comando",
		chat.NotAnOwner:    "sin respuesta: ese comando es para los dueños",
		chat.Observing:     "sin respuesta: en este grupo solo observo",
		chat.Stale:         "sin respuesta: cuando lo vi ya era más antiguo que stale_after",
		chat.SwitchedOff:   "sin respuesta: estaba apagado o en pausa",
		chat.Muted:         "sin respuesta: esa persona estaba silenciada",
		chat.OptedOut:      "sin respuesta: esa persona pidió que no guarde sus mensajes",
		chat.NotACaller:    "sin respuesta: esa persona no está en callers",
		chat.PostUnknown:   "sin respuesta: comentaba un aviso que nunca vi, y allí no puedo responder",
		chat.AdminsOnly:    "sin respuesta: solo pueden escribir los administradores, y yo no lo soy",
		chat.Cooldown:      "sin respuesta: demasiado pronto tras su última pregunta (cooldown)",
		chat.GroupCooldown: "sin respuesta: demasiado pronto tras la última pregunta del grupo (group_cooldown)",
		chat.HourlyCap:     "sin respuesta: se alcanzó el límite por hora",
		chat.DailyCap:      "sin respuesta: se alcanzó el límite diario",
		chat.QueueFull:     "sin respuesta: había demasiadas preguntas esperando",
		chat.LongExchange:  "sin respuesta: demasiadas respuestas seguidas, como de otro bot",
		chat.Queued:        "esperando respuesta",
		chat.Answered:      "respondido",
		chat.ModelFailed:   "pedí disculpas: el modelo falló",
		chat.OverBudget:    "sin respuesta: se agotó el presupuesto del día",
		chat.Withdrawn: "sin respuesta: se borró antes de enviar la respuesta, " +
			"o se borró un mensaje que esta repetía",
		chat.Continued:   "esperé: su siguiente mensaje ocupó su lugar",
		chat.Unlisted:    "sin respuesta: el grupo ya no estaba en la lista",
		chat.Undelivered: "no se pudo entregar la respuesta",
		chat.WrongGroup:  "filtrado: su título no es el de ningún grupo de la lista",
		chat.Noise:       "filtrado: solo era un emoji, un marcador o un resumen",
		chat.Duplicate:   "filtrado: ya había llegado antes",
		chat.BadSchema:   "filtrado: su contenido tiene un formato incorrecto",
		chat.NotAllowed:  "rechazado: su dirección no está en phone.allow",
		chat.RateLimited: "rechazado: llegaron demasiados a la vez",
		chat.TooLarge:    "rechazado: era demasiado grande",
		chat.GaveUp:      "sin respuesta: todos los intentos de responder se interrumpieron",
	}
}
