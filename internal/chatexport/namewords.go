package chatexport

// WhatsApp's wording of the names of its exports, from public parsers' word lists.
const (
	// androidFileNames have a star in place of the chat's name.
	androidFileNames wordList = "whatsapp chat with *|whatsapp gesprek met *|دردشة واتساب مع *|محادثة واتساب مع *|" +
		"* ilə whatsapp söhbəti|whatsapp чат с *|* এর সাথে whatsapp চ্যাট|xat de whatsapp amb *|" +
		"chat whatsapp s uživatelem *|whatsapp chat med *|whatsapp chat mit *|συνομιλία whatsapp με *|" +
		"chat de whatsapp con *|whatsapp'i vestlus kontaktiga *|گفتگوی whatsapp با *|" +
		"whatsapp-keskustelu henkilön * kanssa|discussion whatsapp avec *|conversation whatsapp avec *|" +
		"* સાથેની whatsapp વાત|whatsapp עם *|* के साथ whatsapp चैट|whatsapp razgovor s *|whatsapp csevegés vele *|" +
		"chat whatsapp dengan *|chat whatsapp con *|chat di whatsapp con *|*とのwhatsappチャット|" +
		"* ಜೊತೆ whatsapp ಸಂಭಾಷಣೆ|*님과의 whatsapp 대화|whatsapp pokalbis su *|whatsapp sarakste ar *|" +
		"whatsapp разговор со *|* മായുള്ള whatsapp ചാറ്റുകൾ|* सोबतच्या whatsapp गप्पा|sembang whatsapp dengan *|" +
		"whatsapp-samtale med *|whatsapp-chat met *|* ਨਾਲ whatsapp ਗੱਲਬਾਤ|czat whatsapp z *|" +
		"conversa no whatsapp com *|conversa do whatsapp com *|chat do whatsapp com *|conversație whatsapp cu *|" +
		"чат whatsapp с контактом *|чат whatsapp с *|whatsapp chat s používateľom *|whatsapp klepet z *|" +
		"biseda me * në whatsapp|whatsapp ћаскање са *|whatsapp-chatt med *|soga za whatsapp na *|" +
		"* உடன் whatsapp உரையாடல்|* తో whatsapp సంభాషణ|แชท whatsapp กับ *|whatsapp chat kay *|" +
		"* ile whatsapp sohbeti|бесіда whatsapp з *|* کے ساتھ whatsapp بات چیت|* bilan whatsapp chati|" +
		"trò chuyện whatsapp với *|whatsapp 与 * 的对话|whatsapp 與 * 的對話|与*的 whatsapp 聊天|* from whatsapp"
)
