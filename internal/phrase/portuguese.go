package phrase

import (
	"fmt"
	"time"

	"beckon/internal/chat"
)

// Portuguese is the Portuguese table, as it is written in Brazil.
func Portuguese() Table {
	return Table{
		Lang:    LangPortuguese,
		Apology: "Desculpe, não consegui responder agora. Tente de novo daqui a pouco.",
		LongExchange: "Já foram muitas respostas seguidas, então vou parar, caso eu esteja falando com outro bot. " +
			"Para continuar, escreva %s em uma mensagem nova que não seja uma resposta.",
		FromAnnouncements: "Dos avisos da comunidade:",

		Quoting:        "Não tenho um modelo, então cito as mensagens mais parecidas:",
		NothingFound:   "Não encontrei nada sobre isso no histórico do grupo.",
		SwitchedOff:    "Isso está desativado neste grupo.",
		OwnersOnly:     "Neste grupo, só os donos do bot podem fazer isso.",
		AdminsOnly:     "Neste grupo, só os administradores e os donos do bot podem fazer isso.",
		ReplyYes:       "Responda \"sim\" a esta mensagem em até 10 minutos.",
		NothingChanged: "Nada foi alterado.",
		NotAllDone:     "Não consegui fazer tudo. Peça de novo o que eu não confirmei.",

		Reminders: portugueseReminders(),
		Lessons:   portugueseLessons(),
		Media:     portugueseMedia(),
		Notes:     portugueseNotes(),
		Polls:     portuguesePolls(),
		Lists:     portugueseLists(),
		Summaries: portugueseSummaries(),
		Documents: portugueseDocuments(),
		Commands:  portugueseCommands(),
		Dates:     portugueseDates(),
		Direct:    portugueseDirect(),
		Warnings:  portugueseWarnings(),
		Gaps:      portugueseGaps(),
		Reasons:   portugueseReasons(),
	}
}

func portugueseReminders() Reminders {
	return Reminders{
		Set:  "Lembrete criado. %s",
		When: "Quando devo lembrar? Responda com a hora, como \"20:00\" ou, em inglês, \"Friday at 20:00\".",
		Past: "Esse horário já passou. Quando devo lembrar?",
		GaveUp: "Não entendi o horário, então não criei o lembrete. " +
			"Tente em inglês: \"remind me tomorrow at 20:00 to ...\".",
		TooMany: "Você chegou ao máximo de lembretes aqui (%d). " +
			"Cancele um primeiro; !lembretes mostra a lista.",
		TooOften:         "Um lembrete pode se repetir no máximo a cada %d min.",
		TooLong:          "Um lembrete pode ter no máximo %d caracteres.",
		NotPrivate:       "Os lembretes são enviados no grupo, onde todos veem, então não criei nenhum.",
		ConfirmChange:    "Alterar o lembrete que %s criou?\nAgora: %s\nDepois: %s",
		ConfirmCancel:    "Cancelar o lembrete que %s criou? %s",
		Removed:          "Lembrete cancelado. %s",
		Gone:             "O lembrete #%d não está mais pendente.",
		ChangedMeanwhile: "O lembrete #%d mudou ou terminou desde que perguntei, então não mexi nele.",
		OutlivesTimer:    "O lembrete mantém o texto mesmo depois que as mensagens temporárias somem.",
		For:              "para %s",
		ForGroup:         "para o grupo",
		Due:              "⏰ Lembrete: %s",
		Late:             "(Atrasado: era para %s.)",
		Changed:          "Lembrete alterado. %s",
		CancelledByEdit: "O lembrete #%d foi cancelado porque o pedido foi editado. Para criá-lo de novo, " +
			"peça em uma mensagem nova.",
		KeptAfterEdit: "A edição não muda este lembrete. %s",
		SourceGone: "O lembrete #%d foi cancelado porque algo em que ele se baseava foi apagado, " +
			"alterado ou esquecido. Para criá-lo de novo, peça em uma mensagem nova.",
		PollSourceGone: "Apaguei minha cópia de uma enquete que você pediu, e os votos dela, " +
			"porque uma mensagem que ela repete foi apagada, alterada ou esquecida. Não conto mais esses votos.",
		None:      "Não há lembretes.",
		Which:     "Qual? !lembretes mostra os números; depois escreva, por exemplo, !cancelar lembrete 3.",
		NotYours:  "Só quem criou o lembrete, a pessoa para quem ele é ou um dono do bot pode cancelá-lo.",
		Cancelled: "Lembrete #%d cancelado.",
	}
}

func portugueseLessons() Lessons {
	return Lessons{
		SourceGone: "Apaguei algo que você me ensinou, porque uma mensagem de onde isso veio foi apagada, " +
			"alterada ou esquecida. Para ensinar de novo, peça em uma mensagem nova.",
		NotesGone:     "Notas: %s",
		ItemsGone:     "Itens de listas: %d",
		DocumentsGone: "Documentos: %d",
		NoteKept:      "Salvei a nota #%d, \"%s\": %s",
		ItemKept:      "Adicionado à lista \"%s\": %s",
		DocumentKept:  "Aprendi o documento \"%s\".",
		Outlives:      "O que me ensinam fica mesmo quando as mensagens somem. !me esqueça apaga isso.",
		Forgotten:     "Notas, itens de listas e documentos que também apaguei: %d.",
	}
}

func portugueseMedia() Media {
	return Media{
		ViewOnce:       "Isso foi enviado para visualização única, então não abro.",
		Expired:        "Não consigo mais baixar esse arquivo. Envie de novo, por favor.",
		Corrupt:        "Esse arquivo está corrompido e não consigo abri-lo.",
		TooLarge:       "Esse arquivo é grande ou longo demais para mim.",
		Unreadable:     "Não consigo ler esse tipo de arquivo aqui.",
		NotNow:         "Não consegui baixar isso agora. Tente de novo.",
		NotTranscribed: "Não consigo transcrever áudios agora. Escreva, por favor.",
		Silence:        "Não ouvi nenhuma fala nesse áudio.",
		NotStored:      "Não transcrevo isso porque quem enviou pediu que eu não guarde nada novo.",
		NotSpoken:      "(Não consigo gravar áudios agora, então vai por escrito.)",
	}
}

func portugueseNotes() Notes {
	return Notes{
		Saved:            "Nota salva.\n%s",
		Replaced:         "Nota substituída.\nAntes: %s\nAgora: %s",
		Removed:          "Nota apagada.\n%s",
		Outlives:         "Uma nota fica mesmo depois que as mensagens do grupo expiram.",
		ConfirmSave:      "Salvar esta nota?\n%s",
		ConfirmReplace:   "Substituir esta nota?\nAgora: %s\nDepois: %s",
		ConfirmRemove:    "Apagar esta nota?\n%s",
		ConfirmOlder:     "Ela substitui esta nota mais antiga? Se não, fico com as duas.\n%s",
		OutrankedBy:      "Uma nota da organização pode ser sobre o mesmo assunto. Ela fica, e vale mais:\n%s",
		NotSaved:         "Nada foi salvo.",
		Kept:             "Mantive a nota #%d.",
		ChangedMeanwhile: "As notas mudaram desde que perguntei, então as deixei como estão.",
		Gone:             "Não há nota #%d aqui.",
		Protected: "A nota #%d é da organização, então só um admin ou um dono " +
			"pode mudá-la ou usar o título dela.",
		None:      "Não há notas.",
		NoMatch:   "Nenhuma nota corresponde a isso.",
		Which:     "Qual? Escreva, por exemplo, %s",
		More:      "Há mais %d. Para vê-las, escreva %s",
		Organiser: "organização",
		Member:    "membro",
		ToRemove:  "Se sim, escreva %s",
		TooLong:   "Uma nota pode ter no máximo %d caracteres, e o título %d, então nada foi salvo.",
		TooMany:   "Este grupo tem %d notas, que é o máximo. Apague uma primeiro.",
		Unfit:     "Isso parece conter uma credencial ou símbolos especiais, então nada foi salvo.",
	}
}

func portuguesePolls() Polls {
	return Polls{
		TooFew: "Uma enquete precisa de uma pergunta e pelo menos duas opções, assim: poll: O que vamos jantar? " +
			"pizza, sushi",
		TooMany:  "Uma enquete pode ter no máximo %d opções.",
		TooLong:  "A pergunta pode ter no máximo %d caracteres, e cada opção, %d.",
		Repeated: "Duas dessas opções são iguais. Todas precisam ser diferentes.",
	}
}

func portugueseLists() Lists {
	return Lists{
		Added:         "Adicionado: %s",
		AlreadyThere:  "Já estava na lista: %s",
		Removed:       "Removido: %s",
		NotThere:      "Não está na lista: %s",
		Emptied:       "A lista \"%s\" ficou vazia e deixou de existir.",
		ConfirmRemove: "Remover estes itens da lista \"%s\"? %s",
		ThenAdd:       "E depois adicionar: %s",
		Untitled:      "Lista",
		None:          "Não há listas.",
		NoSuchList:    "Não há nenhuma lista chamada \"%s\".",
		Which:         "Qual lista? Diga o nome, ou escreva !listas e o nome para vê-la.",

		Gone:         "Itens que já tinham saído: %d",
		Outlives:     "A lista mantém os itens mesmo depois que as mensagens somem.",
		TooLong:      "O título de uma lista pode ter no máximo %d caracteres, e cada item, %d.",
		TooManyItems: "Uma lista pode ter no máximo %d itens.",
		TooManyLists: "Um grupo pode ter no máximo %d listas. Esvazie uma primeiro.",
		TooMuch:      "São mudanças demais de uma vez. Peça por partes.",
		NotStorable:  "Não posso guardar isso numa lista: parece uma credencial ou não é texto comum.",
	}
}

func portugueseSummaries() Summaries {
	return Summaries{
		Covers:        "Mensagens: %d, de %s a %s.",
		Omitted:       "Cheguei ao meu limite de chamadas ao modelo. Mensagens anteriores que ficaram de fora: %d.",
		Untranscribed: "Áudios que ficaram de fora porque não tenho a transcrição: %d.",
		Nothing:       "Ninguém escreveu nada nesse período.",
		NothingSince:  "Ninguém mais escreveu desde a sua mensagem de %s.",
		NothingKept:   "Não tenho mensagens desse período que eu possa resumir.",
	}
}

func portugueseDocuments() Documents {
	return Documents{
		Learned:        "Aprendi este documento:\n%s",
		Replaced:       "Ele substitui a versão anterior:\n%s",
		Outlives:       "Um documento fica mesmo depois que as mensagens deste grupo expiram.",
		ConfirmReplace: "Substituir este documento pelo novo arquivo?\n%s",
		Protected:      "Só um admin ou um dono pode substituir este documento. Dê outro nome ao seu arquivo.\n%s",
		RemoveFirst: "Outra pessoa me ensinou um documento com esse nome. Renomeie o arquivo, " +
			"ou escreva antes %s\n%s",
		NoFile:       "Responda \"aprenda isto\" a um arquivo de texto, Markdown, Word ou PDF.",
		OptedOut:     "Não guardo esse arquivo, porque quem o enviou me pediu para não guardar nada novo.",
		TooManyBytes: "Esse arquivo tem mais de %d MB. Divida-o ou salve-o sem as imagens.",
		TooManyPages: "Esse PDF tem mais de %d páginas. Divida-o, por favor.",
		TooManyChars: "Esse arquivo tem mais de %d caracteres de texto. Divida-o, por favor.",
		TooComplex:   "Ler esse arquivo exige tempo ou memória demais. Divida-o ou salve-o como texto.",
		Scan:         "Esse PDF não tem texto; deve ser digitalizado. Passe antes um reconhecimento de texto (OCR).",
		Empty:        "Esse arquivo não tem texto.",
		Locked:       "Esse arquivo está protegido por senha. Envie uma cópia sem senha.",
		Encoding:     "Esse texto está numa codificação que eu não leio. Salve-o como UTF-8 e envie de novo.",
		OldWord:      "Esse é um arquivo antigo do Word (.doc). Salve-o como .docx ou PDF.",
		OtherKind:    "Só consigo aprender arquivos de texto, Markdown, Word (.docx) e PDF.",
		NoPDFReader: "Não consigo ler PDF até que meu dono instale o pdftotext. " +
			"Um .docx ou um arquivo de texto serve.",
		HoldsSecret: "Esse arquivo parece conter uma credencial, como uma chave de API, então não o guardei.",
		TooMany:     "Este grupo tem %d documentos, que é o máximo. Apague um primeiro.",
		Pages:       "%d págs.",
		Page:        "pág. %d",
		None:        "Não há documentos.",
		More:        "Para ver mais, escreva %s",
		Removed:     "Apaguei este documento:\n%s",
		NotYours:    "Só quem ensinou o documento, um admin ou um dono pode apagá-lo.",
		Gone:        "Não há documento #%d aqui.",
	}
}

func portugueseCommands() Commands {
	return Commands{
		Verbs: map[Verb][]string{
			VerbHelp:      {"ajuda", "comandos"},
			VerbLists:     {"listas", "ver listas", "lista"},
			VerbReminders: {"lembretes", "meus lembretes"},
			VerbCancel: {
				"cancelar lembrete",
				"cancela o lembrete",
				"cancele o lembrete",
				"cancelar o lembrete",
				"apagar lembrete",
			},
			VerbRemember: {"anote", "anota"},
			VerbNotes:    {"notas"},
			VerbUnnote:   {"apagar nota", "apague a nota"},
			VerbForgetMe: {"me esqueça", "me esquece", "esqueça-me", "esquece-me"},
			VerbYes:      {"sim", "sim por favor", "confirmo"},
			VerbNo:       {"não", "não obrigado", "não obrigada", "cancelar"},
			VerbOptOut:   {"não guarde minhas mensagens", "não guardar"},
			VerbOptIn:    {"guarde minhas mensagens"},
			VerbOn:       {"ligar", "ativar"},
			VerbOff:      {"desligar", "desativar"},
			VerbMute:     {"silenciar", "pausa"},
			VerbUnmute:   {"retomar", "deixar de silenciar"},
			VerbSarcasm:  {"sarcasmo"},
			VerbStats:    {"estatísticas"},
			VerbStatus:   {"status", "estado"},
			VerbResetCap: {"zerar limite"},
			VerbWhy:      {"por quê", "porquê"},
			VerbGaps:     {"lacunas"},
			VerbDismiss:  {"descartar"},
			VerbID:       {"id"},
			VerbGroups:   {"grupos"},
			VerbAllow:    {"permitir"},

			VerbDocuments: {"documentos"},
			VerbUnlearn:   {"apagar documento", "apague o documento", "remover documento"},
		},
		Help: map[Verb]string{
			VerbHelp:      ": esta lista",
			VerbLists:     " [nome]: vê-las",
			VerbReminders: ": a lista; para criar um, escreva \"me lembre ...\"",
			VerbCancel:    " 3: cancelar um dos seus",
			VerbRemember:  " TEXTO: salvar uma nota",
			VerbNotes:     " [palavras]: vê-las",
			VerbUnnote:    " 3: apagar uma",
			VerbForgetMe:  ": apagar o que você escreveu aqui",
			VerbOptOut:    ": não guardar mais nada seu",
			VerbOptIn:     ": desfazer isso",
			VerbOn:        ": voltar a falar",
			VerbOff:       ": ficar em silêncio, sem deixar de lembrar",
			VerbMute:      " [30m]: me pausar ou, com um nome, resposta ou menção, ignorar essa pessoa",
			VerbUnmute:    ": desfazer isso",
			VerbSarcasm:   " 0-3: de nenhum a mordaz",
			VerbStats:     ": mensagens, respostas e custo",
			VerbStatus:    ": tempo ligado e respostas nesta hora",
			VerbResetCap:  ": recomeçar o limite por hora",
			VerbWhy:       ": por que respondi ou não; responda a uma mensagem para saber dela",
			VerbGaps:      ": o que não soube responder",
			VerbDismiss:   " 3: tirar uma",
			VerbID:        ": o id desta conversa",
			VerbGroups:    ": os grupos em que estou",
			VerbAllow:     ": começar a acompanhar este grupo",

			VerbDocuments: ": o que aprendi com \"aprenda isto\"",
			VerbUnlearn:   " 3: apagar um",
		},

		HowToCall: "Sou um assistente de IA. Lembro o que é dito aqui e só falo quando você escreve %s ou " +
			"responde a mim.",
		ForOwners:    "Para os donos (na nossa conversa privada, acrescente o nome de um grupo para agir só nele):",
		ForAdmins:    "Para os administradores, neste grupo:",
		Usage:        "Não entendi. Use assim: %s",
		SentDirectly: "Enviei isso para a conversa privada do dono.",

		Everywhere: "em todos os grupos",
		Here:       "aqui",
		In:         "em %s",

		NotListed:   "Não acompanho %s. Escreva !permitir lá para eu começar.",
		NoSuchGroup: "Nenhum grupo da lista se chama %s. !grupos mostra quais são.",
		NoGroups:    "Ainda não há nenhum grupo na lista. Escreva !permitir em um deles.",
		OnlyInGroup: "Escreva isso no próprio grupo.",

		On: "Estou ligado %s.",
		StaysOff: "Continuo desligado em %[1]s, onde você me desligou à parte. Para me ligar lá, " +
			"escreva !ligar %[1]s",
		Off:         "Estou desligado %s até você escrever !ligar. Continuo lembrando o que é dito.",
		OffIn:       "Estou desligado em %[1]s até você escrever !ligar %[1]s. Continuo lembrando o que é dito.",
		PausedUntil: "Estou em pausa %s até %s.",
		Muted:       "Vou ignorar %s até você tirar o silêncio.",
		MutedUntil:  "Vou ignorar %s até %s.",
		Unmuted:     "%s já pode me chamar de novo.",
		CapReset:    "O limite por hora recomeça do zero %s.",
		Sarcasm:     "Sarcasmo %s: %d (%s).",
		Tones:       [4]string{"nenhum", "seco", "provocador", "mordaz"},

		ConfirmForget: "Apagar da minha memória, para sempre, tudo o que você escreveu ou me ensinou aqui? " +
			"Responda \"sim\" a esta mensagem em até 10 minutos.",
		Forgotten: "Pronto: estou apagando o que você escreveu aqui. " +
			"Não posso retirar as respostas que já enviei nem o que foi mandado ao provedor do modelo. " +
			"Para eu também não guardar as mensagens novas, escreva !não guarde minhas mensagens.",
		NothingErased: "Nada foi apagado.",
		BackupsRemain: "Os backups anteriores do dono ainda guardam isso, até serem removidos.",
		UntiedNames: "Não alcancei as mensagens importadas com nomes que não estão ligados a ninguém (%d). " +
			"Se algum for seu, peça ao dono que o ligue a você.",
		UntiedNamesake: "Um deles é igual ao seu, mas qualquer pessoa pode usar um nome. Avisei o dono, " +
			"que pode apagar essas também.",
		OptedOut: "A partir de agora não guardo nada do que você escrever aqui, então também não posso responder. " +
			"!guarde minhas mensagens desfaz isso, e !me esqueça apaga o passado.",
		OptedIn: "Voltei a guardar suas mensagens aqui.",

		Uptime:         "Ligado há %d d %d h %d min.",
		Status:         "%s: %s. Respostas: %s nesta hora, %s hoje.",
		StateOn:        "ligado",
		StateOff:       "desligado",
		StateObserving: "só observando",
		MutedMembers:   "Silenciados: %s.",
		SwitchedOffBy:  "Desligado por %s.",

		NoSuchMember:  "Não conheço ninguém com esse nome ou número %s.",
		MuteInGroup:   "Para indicar alguém, ponha o grupo primeiro: !silenciar Família Dana 2h",
		MuteLength:    "Dá para silenciar de um minuto a um ano. Sem prazo, dura até você desfazer.",
		CantMuteOwner: "Administradores não podem silenciar um dono do bot.",
		MutedByOwner:  "Um dono silenciou %s, então só um dono pode mudar isso.",
		WhichMember: "Isso serve para várias pessoas: %s. " +
			"Dê o nome completo ou o número, ou use uma menção.",

		Stats: "%s. Mensagens: %d, membros: %d, respostas: %d, falhas: %d. Custo: US$ %.2f hoje, " +
			"US$ %.2f no total.",
		TopAskers:   "Quem mais pergunta: %s.",
		NoDecisions: "Não tenho nenhuma decisão para mostrar.",

		ListedMark:    "na lista",
		Allowed:       "Agora acompanho %s. Avise os membros de que o que eles escrevem fica guardado.",
		KeptRetention: "Ele mantém o retention que tinha, porque o de [bot] apagaria mensagens antigas.",
		NotAdopted: "Ele não pode ler o histórico guardado como %s, porque um nome não prova nada. " +
			"Se esse é o passado dele, importe o arquivo de novo com: beckon import FILE --group %s",
		AlreadyListed: "Já acompanho %s.",
		NotSaved:      "Não consegui salvar: %s",

		CommunityMark:          "comunidade: %s",
		AnnouncementGroupMark:  "grupo de avisos",
		ReadsAnnouncementsMark: "lê os avisos",
		OfferAnnouncements: "Este grupo faz parte de uma comunidade. Para que eu use os avisos dela nele, execute: " +
			"beckon groups add %s --read-announcements",
	}
}

func portugueseDates() Dates {
	weekdays := [7]string{
		"domingo", "segunda-feira", "terça-feira", "quarta-feira", "quinta-feira", "sexta-feira", "sábado",
	}
	months := [12]string{
		"janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho", "agosto", "setembro", "outubro",
		"novembro", "dezembro",
	}
	return Dates{
		Date: func(t time.Time) string {
			return fmt.Sprintf("%s, %d de %s de %d", weekdays[t.Weekday()], t.Day(), months[t.Month()-1], t.Year())
		},
		At:    "%s às %s",
		Every: portugueseEvery,
		Weekdays: [7]string{
			"aos domingos", "às segundas", "às terças", "às quartas", "às quintas", "às sextas", "aos sábados",
		},
		Comma:      ", ",
		And:        " e ",
		Weekly:     "toda semana, %s",
		OnWeekdays: "%s, %s",
		NthWeekday: func(nth int, day time.Weekday) string {
			ordinals := [...]string{"na primeira", "na segunda", "na terceira", "na quarta", "na última"}
			if day == time.Saturday || day == time.Sunday {
				ordinals = [...]string{"no primeiro", "no segundo", "no terceiro", "no quarto", "no último"}
			}
			return ordinals[nth] + " " + weekdays[day]
		},
		OnLastDay:  "%s no último dia",
		OnMonthDay: "%s no dia %d",
		Until:      "%s, até %s",
	}
}

func portugueseDirect() Direct {
	return Direct{
		Hint:       "Pergunte aqui sobre um dos seus grupos; !ajuda mostra os comandos.",
		NoGroup:    "Ainda não há nenhum grupo na lista, então não posso responder. !groups mostra os seus.",
		WhichGroup: "De qual grupo se trata? Responda com o nome dele:%s",
		OnlyInGroup: "Nesta conversa eu só leio. Peça no grupo um lembrete, uma enquete ou outra alteração. " +
			"Para me ensinar algo, escreva: !remember %s: …",
	}
}

func portugueseEvery(count int, unit Unit) string {
	if count == 1 {
		return [...]string{
			"a cada minuto", "a cada hora", "todo dia", "toda semana", "todo mês", "todo ano",
		}[unit]
	}
	units := [...]string{"minutos", "horas", "dias", "semanas", "meses", "anos"}
	return fmt.Sprintf("a cada %d %s", count, units[unit])
}

func portugueseWarnings() Warnings {
	return Warnings{
		NoAnswer:     "Não consegui responder: %s",
		NoTranscript: "Não consegui transcrever um áudio: %s",
		NoVoiceNote:  "Não consegui gravar um áudio: %s",
		BadEdit:      "Essa alteração não é válida, então continuo com as últimas configurações corretas. %s",
		LinkTrouble:  "Há um problema com o WhatsApp: %s",
		BackupFailed: "Um backup falhou: %s. " +
			"Vou continuar tentando, sem repetir este aviso. \"beckon status\" mostra o último backup.",
		StorageBack: "Não consegui guardar mensagens por %s, e agora voltei a conseguir. O log diz por quê.",
		PhoneQuiet: "O celular não envia nada há mais de %s. Veja se ele está nesta rede e se o Tasker ou o " +
			"MacroDroid ainda está rodando.",
		PhoneAway: "Não tenho sinal do celular de +%s há %d dias. Abra o WhatsApp nele e envie qualquer mensagem: " +
			"depois de uns 14 dias, o WhatsApp me desconecta.",
		Removed: "Não estou mais em %s, então não posso ler nem responder lá. Se foi um engano, " +
			"peça a um admin para adicionar este número de novo.",
		BudgetSpent: "O orçamento de hoje, de %s, acabou. Volto a responder à meia-noite, " +
			"ou quando você aumentar daily_budget_usd.",
		DiskNearlyFull: "O disco onde fica %s está quase cheio: restam %d MiB. " +
			"Libere espaço logo, ou não vou conseguir guardar mensagens.",

		Restored: "%s ou o log dele foi apagado, movido ou substituído enquanto eu rodava, " +
			"então eu o repus inteiro.",
		SetAside: "O arquivo que estava no lugar dele agora é %s. Nada é apagado dele, " +
			"então exclua-o ou mova-o para outro lugar.",
		SettingsGone: "%s não está lá; escreva as configurações de novo antes de me iniciar outra vez.",
		StopFirst:    "Pare o bot antes de mexer na pasta de dados.",

		RefusedForNow: "O WhatsApp recusou minha mensagem para %s. Continuo tentando. " +
			"Ele pode estar sobrecarregado ou limitando este número.",
		RefusedInGroup: "O WhatsApp recusou minha mensagem para %s, então ela não foi publicada. " +
			"Talvez eu não possa escrever lá: veja se este número ainda está no grupo e se é admin, " +
			"caso só admins possam escrever.",
		RefusedDirectly: "O WhatsApp recusou minha mensagem para %s, então ela não foi entregue. " +
			"Veja se cada número em \"owners\" tem conta no WhatsApp.",
		AnotherOwner: "outro dono",
		RefusalCode:  "(código %d)",
		SaidOnce:     "Não aviso de novo até que alguma mensagem chegue lá.",

		AskedToForget: "%s pediu que eu apague o que escreveu em %s.",
		NamesakeRemains: "Restam mensagens importadas com o mesmo nome, porque qualquer pessoa pode usar um nome. " +
			"Se forem dessa pessoa, apague-as com: %s",
		NamesRemain: "Restam mensagens importadas com nomes que não estão ligados a ninguém. " +
			"Se algum for dessa pessoa, apague as mensagens com \"beckon forget --member\".",
		ListNames: "Isto mostra os nomes: %s",
	}
}

func portugueseGaps() Gaps {
	return Gaps{
		Kept:      "Não tenho a resposta, então guardei sua pergunta para os organizadores.",
		TooMany:   "Há perguntas demais esperando os organizadores, então não guardei esta.",
		Heading:   "Perguntas que não soube responder:",
		None:      "Não há perguntas esperando resposta.",
		Askers:    "pessoas que perguntaram: %d",
		More:      "E mais %d, que aparecem quando estas forem fechadas.",
		Which:     "Para qual pergunta é isso? Não salvei nada. Os números aqui são %s.",
		Answered:  "A pergunta %d foi respondida, com esta nota em %s:",
		OlderNote: "Esta nota mais antiga pode ser sobre o mesmo assunto. Para apagá-la, escreva %s",
		Dismissed: "A pergunta %d foi descartada.",
		Gone:      "A pergunta %d não está esperando resposta.",
		HowToAnswer: "Responda a esta mensagem com uma linha por pergunta, como \"%d: sua resposta\". " +
			"Eu a direi aos membros. Para tirar uma, escreva %s",
		TitleMayGo: "O título some se a pergunta for apagada ou expirar, " +
			"então uma frase completa dura mais.",
	}
}

func portugueseReasons() map[chat.Reason]string {
	return map[chat.Reason]string{
		chat.NotCalled:       "sem resposta: não me chamava",
		chat.Acknowledgement: "sem resposta: era só um agradecimento ou uma risada",
		chat.FollowUpsOff:    "sem resposta: follow_ups está desativado, então a resposta também precisa me chamar",
		chat.OwnMessage:      "sem resposta: era uma mensagem minha",
		chat.Forwarded:       "sem resposta: era uma mensagem encaminhada",
		chat.Command:         "um comando",
		chat.NotAnOwner:      "sem resposta: esse comando é para os donos",
		chat.Observing:       "sem resposta: neste grupo eu só observo",
		chat.Stale:           "sem resposta: quando vi, já era mais antiga que stale_after",
		chat.SwitchedOff:     "sem resposta: eu estava desligado ou em pausa",
		chat.Muted:           "sem resposta: a pessoa estava silenciada",
		chat.OptedOut:        "sem resposta: a pessoa pediu para eu não guardar as mensagens dela",
		chat.NotACaller:      "sem resposta: a pessoa não está em callers",
		chat.PostUnknown:     "sem resposta: era um comentário em um aviso que nunca vi, e lá não posso responder",
		chat.AdminsOnly:      "sem resposta: só admins podem escrever no grupo, e eu não sou",
		chat.Cooldown:        "sem resposta: cedo demais após a última pergunta da pessoa (cooldown)",
		chat.GroupCooldown:   "sem resposta: cedo demais após a última pergunta do grupo (group_cooldown)",
		chat.HourlyCap:       "sem resposta: o limite por hora foi atingido",
		chat.DailyCap:        "sem resposta: o limite diário foi atingido",
		chat.QueueFull:       "sem resposta: havia perguntas demais na fila",
		chat.LongExchange:    "sem resposta: respostas demais em seguida, como as de outro bot",
		chat.Queued:          "aguardando resposta",
		chat.Answered:        "respondida",
		chat.ModelFailed:     "pedi desculpas: o modelo falhou",
		chat.OverBudget:      "sem resposta: o orçamento do dia acabou",
		chat.Withdrawn:       "sem resposta: ela, ou uma mensagem que a resposta repete, foi apagada antes do envio",
		chat.Continued:       "esperei: a mensagem seguinte tomou o lugar dela",
		chat.Unlisted:        "sem resposta: o grupo não estava mais na lista",
		chat.Undelivered:     "não foi possível entregar a resposta",
		chat.WrongGroup:      "filtrada: o título não é de nenhum grupo da lista",
		chat.Noise:           "filtrada: era só um emoji, um marcador ou um resumo",
		chat.Duplicate:       "filtrada: já tinha chegado antes",
		chat.BadSchema:       "filtrada: o conteúdo tem o formato errado",
		chat.NotAllowed:      "recusada: o endereço não está em phone.allow",
		chat.RateLimited:     "recusada: chegaram muitas de uma vez",
		chat.TooLarge:        "recusada: era grande demais",
		chat.GaveUp:          "sem resposta: todas as tentativas de responder foram interrompidas",
	}
}
