package phone

import "beckon/internal/lazyregexp"

// These are the parts of a count such as "3 new messages", in many languages. A count must have a known word
// for "messages". If any word would do, the group "Family (2 kids)" would be taken for "Family".
const (
	messagesWord = `(?:messag|mensaj|mensag|missatg|mesaj|nachricht|bericht|meddeland|` +
		`melding|besked|viesti|wiadomoś|zpráv|správ|` +
		`sporočil|poruk|üzenet|sõnum|žinu|ziņ|pesan|mesej|ujumbe|jumbe|tin nhắn|mensahe|` +
		`μηνύμ|μήνυμ|сообщени|повідомлен|съобщени|порук|` +
		`הודע|رسال|رسائل|پیام|پیغام|मैसेज|संदेश|মেসেজ|ข้อความ|메시지|メッセージ|消息|訊息|信息)[\pL\pM]*`
	newWord = `(?:new|unread|neue|nuev|nouveau|nuov|nov|nieuw|ny|now|yeni|baru|нов|חדש|جديد|नए|새|新)[\pL\pM]*`
	// numberWord includes the words for one and two, which Hebrew may spell out.
	numberWord = `(?:\p{Nd}+\+?|שתי|אחת)`
	// measureWord stands beside a number in Chinese, Japanese and Korean.
	measureWord = `(?:条|則|则|個|件の?|개의?)?`
	countPhrase = `(?:` + numberWord + ` ?` + measureWord + ` ?(?:` + newWord + ` ?)?` + messagesWord +
		`(?: ` + newWord + `)?` +
		`|(?:` + newWord + ` ?)?` + messagesWord + `:? ?` + numberWord + measureWord + `)`
)

var (
	countOnly = lazyregexp.New(`(?i)^` + countPhrase + `$`)
	// summaryText is "3 new messages" or "5 messages from 2 chats".
	summaryText = lazyregexp.New(`(?i)^` + countPhrase +
		`(?: \pL+[ -]?\p{Nd}+ (?:chat|conversa|discussion|gesprek|sohbet|чат|צ['׳]אט|שיח|دردش)\pL*)?$`)
	statusText = lazyregexp.New(`(?i)^(?:checking for new messages|you may have new messages|` +
		`(?:suche|es wird) nach neuen nachrichten(?: gesucht)?|` +
		`(?:buscando|comprobando si hay) (?:mensajes nuevos|nuevos mensajes)|` +
		`recherche de nouveaux messages|procurando novas mensagens|` +
		`(?:בודק|מחפש|בדיקת|חיפוש)(?: אם יש)? הודעות חדשות)[.… ]*$`)
	// reactionText is `Reacted 👍 to "hello"`, in English, Spanish or Portuguese.
	// It captures the reaction and its target.
	reactionText = lazyregexp.New(`^(?:Reacted|Reaccionó|Reagiu)(?: \pL+)? (\S+) \pL+:? (.+)$`)
	quotedText   = lazyregexp.New(`^["“«].*["”»]$`)
	// mediaLabel is what follows a placeholder's emoji when there is no caption.
	mediaLabel = lazyregexp.New(`(?i)^(?:\p{Nd}+ )?(?:(?:photo|foto|image|imagen|bild|` +
		`v[ií]d[eé]o|gif|sticker|[aá]udio|do[ck]ument|contact|kontakt)[os]?|` +
		`voice message|video (?:note|message)|(?:live )?location|poll|` +
		`sprachnachricht|standort|mensaje de voz|mensagem de voz|ubicación|localização|` +
		`figurinha|message vocal|messaggio vocale|` +
		`фото|видео|аудио|стикер|голосовое сообщение|صورة|فيديو|ملصق|رسالة صوتية|` +
		`תמונה|תמונות|סרטון|סרטונים|וידאו|הודעה קולית|שמע|מדבקה|סטיקר|מסמך|מיקום|איש קשר|סקר)?` +
		` ?(?:\(\p{Nd}+(?::\p{Nd}+)+\))?$`)
)

func isCount(text string) bool { return countOnly.MatchString(text) }
