package chatexport

// WhatsApp's wording of its notices. Every phrase comes from an export or from a public parser's word list; add
// none that is only a translation. An export's form carries most of the reading, so a missing language loses little.
const (
	// encryptionOpenings are the whole first sentence of the notice that opens a chat.
	encryptionOpenings wordList = "messages and calls are end-to-end encrypted|" +
		"messages to this group are now secured with end-to-end encryption|" +
		"messages you send to this group are now secured with end-to-end encryption|" +
		"ההודעות והשיחות מוצפנות מקצה-לקצה|ההודעות והשיחות מוצפנות מקצה לקצה|" +
		"nachrichten und anrufe sind ende-zu-ende-verschlüsselt|" +
		"los mensajes y las llamadas están cifrados de extremo a extremo|" +
		"les messages et les appels sont chiffrés de bout en bout|" +
		"i messaggi e le chiamate sono crittografati end-to-end|" +
		"as mensagens e chamadas são encriptadas ponto a ponto|" +
		"as mensagens e as chamadas são protegidas com a criptografia de ponta a ponta " +
		"e ficam somente entre você e os participantes desta conversa|" +
		"berichten en gesprekken worden end-to-end versleuteld|сообщения и звонки защищены сквозным шифрованием|" +
		"повідомлення й дзвінки захищено наскрізним шифруванням|τα μηνύματα και οι κλήσεις κρυπτογραφούνται πλήρως|" +
		"الرسائل والمكالمات مشفرة تمامًا بين الطرفين|মেসেজ এবং কল এন্ড-টু-এন্ড এনক্রিপ্টেড থাকে|" +
		"訊息和通話經端對端加密|訊息已受端對端加密保護|消息和通话都进行端到端加密|" +
		"tin nhắn và cuộc gọi được mã hóa đầu cuối|میسجز اور کالز اینڈ ٹو اینڈ اینکرپشن کے ذریعے محفوظ ہیں|" +
		"mesajlar ve aramalar uçtan uca şifrelidir|ข้อความและการโทรได้รับการเข้ารหัสจากต้นทางถึงปลายทาง|" +
		"meddelanden och samtal är komplett krypterade|" +
		"správy a hovory sú zabezpečené šifrovaním počas celého spojenia|" +
		"wiadomości i połączenia są w pełni zaszyfrowane|mesajele și apelurile sunt criptate integral|" +
		"meldinger og samtaler er ende-til-ende-krypterte|mesej dan panggilan disulitkan hujung ke hujung|" +
		"मेसेजेस आणि कॉल्स एन्ड-टू-एन्ड एन्क्रिप्शनने सुरक्षित केलेले असतात|" +
		"메시지 및 전화는 종단간 암호화되어 안전합니다|メッセージと通話はエンドツーエンド暗号化されています|" +
		"az üzenetek és hívások végpontok közötti titkosítással vannak védve|" +
		"pesan dan panggilan terenkripsi secara end-to-end|poruke i pozivi zaštićeni su potpunom enkripcijom|" +
		"मैसेजेस और कॉल्स एंड-टू-एंड एन्क्रिप्टेड हैं|મેસેજ અને કૉલ શરૂથી અંત સુધી સુરક્ષિત છે|" +
		"viestit ja puhelut salataan täysin|beskeder og opkald er end-to-end-krypterede|" +
		"zprávy a hovory jsou opatřeny koncovým šifrováním|" +
		"els missatges i les trucades estan xifrats d'extrem a extrem"

	// encryptionNotices occur in the notices about encryption and about a security code.
	encryptionNotices wordList = "end-to-end encrypt|security code with|security code changed|מוצפנות מקצה לקצה|" +
		"מוצפנים מקצה לקצה|הצפנה מקצה לקצה|קוד האבטחה שלך|ende-zu-ende-verschlüssel|sicherheitsnummer für|" +
		"cifrados de extremo a extremo|tu código de seguridad|chiffrés de bout en bout|votre code de sécurité|" +
		"criptografia de ponta a ponta|seu código de segurança|crittografati end-to-end|codice di sicurezza con|" +
		"end-to-end versleuteld|beveiligingscode voor|сквозным шифрованием|ваш код безопасности|" +
		"koncovým šifrováním|terenkripsi secara end-to-end|mã hóa đầu cuối|uçtan uca şifre|مشفرة تمامًا|رمز أمانك|" +
		"מוצפנות מקצה-לקצה|קוד האבטחה עם|cifrado de extremo a extremo|chiffrement de bout en bout|" +
		"encriptadas ponto a ponto|crittografia end-to-end|end-to-end-encryptie|наскрізним шифруванням|" +
		"код безпеки з контактом|エンドツーエンド暗号化|セキュリティコードが変更されました|एंड-टू-एंड एन्क्रिप्टेड|" +
		"आपका सुरक्षा कोड बदल गया है|端對端加密|端到端加密|安全代码已更改|安全代碼已變更|종단간 암호화|" +
		"보안 코드가 변경되었습니다|güvenlik kodu değişti|twój kod zabezpieczeń|kode keamanan anda dengan"

	// timerChanges end the first sentence of a notice about disappearing messages.
	timerChanges wordList = "turned on disappearing messages|turned off disappearing messages|" +
		"updated the message timer|the message timer was updated|disappearing messages were turned on|" +
		"disappearing messages were turned off|a default timer for disappearing messages in new chats|" +
		"activaste los mensajes temporales|activó los mensajes temporales|la duración de los mensajes|" +
		"הודעות זמניות|את ההודעות הזמניות|הודעות נעלמות"

	// timerExplanations occur in the sentence after one of timerChanges, which gives the timer's length.
	timerExplanations wordList = "new messages will disappear|desaparecerán de este chat|ייעלמו"

	// timerChangesWithUnknownTail are timerChanges in languages for which no list has the next sentence.
	timerChangesWithUnknownTail wordList = "selbstlöschende nachrichten aktiviert|" +
		"selbstlöschende nachrichten deaktiviert|selbstlöschende nachrichten wurden aktiviert|" +
		"selbstlöschende nachrichten wurden deaktiviert|nachrichtendauer geändert|nachrichtendauer aktualisiert|" +
		"nachrichtendauer festgelegt|ativou as mensagens temporárias|" +
		"activé les messages éphémères|attivato i messaggi effimeri|включил исчезающие сообщения|" +
		"выключил исчезающие сообщения"

	// groupEvents are long enough to be neither in a contact's name nor likely in a marked message.
	groupEvents wordList = " created group| created this group| changed the subject| changed the group|" +
		" changed this group's| deleted this group's| deleted the group description| changed the settings so|" +
		" joined using | joined from the community| pinned a message| changed their phone number|" +
		" reset this group's invite|את שם הקבוצה|את נושא הקבוצה|את תיאור הקבוצה|את תמונת הקבוצה|את סמל הקבוצה|" +
		"את הגדרות הקבוצה|יצר/ה את הקבוצה|הצטרף/ה לקבוצה|באמצעות קישור ההזמנה|הצמיד/ה הודעה|den gruppennamen|" +
		"den betreff von|die gruppenbeschreibung|das gruppenbild|cambió el asunto|cambió el nombre del grupo|" +
		"creó el grupo|a créé le groupe|a modifié le sujet|criou o grupo|mudou o nome do grupo|ha creato il gruppo|" +
		" changed settings| turned on admin approval| turned off admin approval| advanced chat privacy|" +
		" started a call| is now an admin| is no longer an admin| hat die gruppe| hat diese gruppe|" +
		" über den einladungslink|creó este grupo|cambió la descripción del grupo|cambió la imagen del grupo|" +
		"cambió el ícono del grupo|a créé ce groupe|a modifié le nom du groupe|a modifié la description du groupe|" +
		"criou este grupo|mudou o assunto|mudou a descrição do grupo|mudou a imagem do grupo|" +
		"mudou as configurações|ha creato questo gruppo|ha cambiato l'oggetto|heeft de groep|heeft het onderwerp|" +
		"создал группу|создала группу|изменил тему|изменила тему|название группы"

	// addressedEvents open the notices that are about the exporting phone's owner.
	addressedEvents wordList = "you added |you removed |you were added|you left|you joined|you're now an admin|" +
		"you're no longer an admin|you blocked this|you unblocked this|הוספת את |" +
		"הסרת את |צירפת את |יצרת את הקבוצה|עזבת את הקבוצה"

	// addedYou end the notice that a member added the exporting phone's owner.
	addedYou wordList = " added you| adicionou você| te añadió| te agregó| ti ha aggiunto| t'a ajouté|" +
		" hat dich hinzugefügt| heeft je toegevoegd| heeft jou toegevoegd"

	// membershipVerbs say that a member came or went. People type them too.
	membershipVerbs wordList = "הוסיף|הוסיפה|צירף|צירפה|הסיר|צורף|أضاف|أزال|إضافة|إزالة|اضافه کرد| added |" +
		" removed | left| hinzugefügt| entfernt| añadió | eliminó a | salió| adicionou | removeu | saiu| a ajouté |" +
		" a retiré | a quitté| ha aggiunto | ha rimosso | toegevoegd"

	// namingEvents occur in the notices that end with the group's name in quotes.
	namingEvents wordList = " created group| changed the subject| changed the group name|את שם הקבוצה|" +
		"את נושא הקבוצה|יצר/ה את הקבוצה|יצרת את הקבוצה| die gruppe |den gruppennamen|den betreff|creó el grupo|" +
		"cambió el asunto|cambió el nombre del grupo|a créé le groupe|a modifié le sujet|" +
		"a modifié le nom du groupe|criou o grupo|mudou o nome do grupo|mudou o assunto|ha creato il gruppo|" +
		"ha cambiato l'oggetto"

	// directChatEvents occur only in a chat with one person or business.
	directChatEvents wordList = " is a contact|you blocked this contact|you unblocked this contact|this business |" +
		"this chat is with a business account|חסמת את איש הקשר|esta conversa é com uma conta empresarial"
)
