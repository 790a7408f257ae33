package chatexport

// The app's own words, by meaning. An export's form carries most of the reading, so a language that is
// missing here loses only what the form can't show: Android's placeholders and the notes of deletion
// then come through as text.

// Notices.
const (
	encryptionNotices wordList = "end-to-end encrypt|security code with|security code changed|" +
		"מוצפנות מקצה לקצה|מוצפנים מקצה לקצה|הצפנה מקצה לקצה|קוד האבטחה שלך|" +
		"ende-zu-ende-verschlüssel|sicherheitsnummer für|cifrados de extremo a extremo|tu código de seguridad|" +
		"chiffrés de bout en bout|votre code de sécurité|criptografia de ponta a ponta|seu código de segurança|" +
		"crittografati end-to-end|codice di sicurezza con|end-to-end versleuteld|beveiligingscode voor|" +
		"сквозным шифрованием|ваш код безопасности|koncovým šifrováním|terenkripsi secara end-to-end|" +
		"mã hóa đầu cuối|uçtan uca şifre|مشفرة تمامًا|رمز أمانك"

	// groupEvents are long enough to be neither in a contact's name nor likely in a marked message.
	groupEvents wordList = " created group| created this group| changed the subject| changed the group|" +
		" changed this group's| deleted this group's| deleted the group description| changed the settings so|" +
		" joined using | joined from the community| pinned a message| disappearing messages| the message timer|" +
		" changed their phone number| reset this group's invite|" +
		"את שם הקבוצה|את נושא הקבוצה|את תיאור הקבוצה|את תמונת הקבוצה|את סמל הקבוצה|את הגדרות הקבוצה|" +
		"יצר/ה את הקבוצה|הצטרף/ה לקבוצה|באמצעות קישור ההזמנה|הצמיד/ה הודעה|" +
		"den gruppennamen|den betreff von|die gruppenbeschreibung|das gruppenbild|" +
		"cambió el asunto|cambió el nombre del grupo|creó el grupo|a créé le groupe|a modifié le sujet|" +
		"criou o grupo|mudou o nome do grupo|ha creato il gruppo"

	// addressedEvents open the notices that are about the exporting phone's owner.
	addressedEvents wordList = "you added |you removed |you were added|you left|you joined|you're now an admin|" +
		"you're no longer an admin|you blocked this|you unblocked this|disappearing messages were|" +
		"הוספת את |הסרת את |צירפת את |יצרת את הקבוצה|עזבת את הקבוצה"

	membershipVerbs wordList = "הוסיף|הוסיפה|צירף|צירפה|הסיר|צורף|أضاف|أزال|إضافة|إزالة|اضافه کرد"
)

// What stands in place of a whole message.
const (
	deletions wordList = "this message was deleted|you deleted this message|this message was deleted by an admin|" +
		"ההודעה נמחקה|הודעה זו נמחקה|ההודעה הזו נמחקה|ההודעה הזאת נמחקה|מחקת את ההודעה הזו|מחקת את ההודעה הזאת|" +
		"מחקת הודעה זו|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|" +
		"se eliminó este mensaje|este mensaje fue eliminado|eliminaste este mensaje|" +
		"ce message a été supprimé|vous avez supprimé ce message|" +
		"mensagem apagada|esta mensagem foi apagada|você apagou esta mensagem|" +
		"questo messaggio è stato eliminato|hai eliminato questo messaggio|" +
		"dit bericht is verwijderd|u hebt dit bericht verwijderd|je hebt dit bericht verwijderd|" +
		"данное сообщение удалено|вы удалили данное сообщение|" +
		"tato zpráva byla odstraněna|tato zpráva byla smazána|tuto zprávu jste odstranil/a|tuto zprávu jste smazal/a|" +
		"pesan ini dihapus|pesan ini telah dihapus|anda menghapus pesan ini|" +
		"tin nhắn này đã bị xóa|bạn đã xoá tin nhắn này|bạn đã xóa tin nhắn này|bu mesaj silindi|bu mesajı sildiniz|" +
		"تم حذف هذه الرسالة|أنت حذفت هذه الرسالة|لقد حذَفت هذه الرسالة|لقد حذفت هذه الرسالة"
	deletionsByAdmin wordList = "this message was deleted by admin|you deleted this message as admin"

	editMarks wordList = "this message was edited|ההודעה נערכה|הודעה זו נערכה|diese nachricht wurde bearbeitet|" +
		"se editó este mensaje|ce message a été modifié|mensagem editada|esta mensagem foi editada|" +
		"questo messaggio è stato modificato|dit bericht is bewerkt|сообщение изменено|tato zpráva byla upravena|" +
		"pesan ini diedit|bu mesaj düzenlendi|تم تعديل هذه الرسالة"

	calls wordList = "missed voice call|missed video call|missed group |voice call|video call|" +
		"שיחה קולית|שיחת וידאו|verpasster sprachanruf|verpasster videoanruf|llamada perdida|videollamada perdida"

	viewOnceNotes  wordList = "you received a view once|you sent a view once"
	liveLocations  wordList = "live location shared|live-standort wird geteilt"
	locationLabels wordList = "location|מיקום|standort|ubicación|localisation|localização|posizione|locatie|" +
		"poloha|lokasi|konum|vị trí|местоположение|موقع|الموقع"
	pollLabels wordList = "סקר:|استطلاع:"
)

// Attachments.
const (
	// omissions end "image omitted" and "<Media omitted>".
	omissions wordList = " omitted| הושמט| הושמטה| לא נכללה| weggelassen| ausgelassen| ausgeschlossen|" +
		" omitido| omitida| omis| omise| absente| ocultado| ocultada| oculta| omessa| omesso| omessi| weggelaten|" +
		" отсутствует| vynechán| vynecháno| vynechána| vynechány| tidak disertakan| dahil edilmedi"
	// spacelessOmissions are from scripts that don't set words apart.
	spacelessOmissions wordList = "メディアなし|メディアは含まれ|省略多媒体|省略影音|媒體已略去|忽略多媒體|ไม่รวมสื่อ"
	mediaWords         wordList = "media|média|mídia|medie|medya|медиа|медіа|מדיה|وسائط|رسانه|미디어|मीडिया|phương tiện"
	attachedWords      wordList = "attached|file attached|מצורף|קובץ מצורף|הקובץ מצורף|anhang|datei angehängt|" +
		"adjunto|archivo adjunto|pièce jointe|fichier joint|anexado|arquivo anexado|allegato|file allegato|" +
		"bijlage|bestand bijgevoegd|soubor byl přiložen|файл добавлен|file terlampir|الملف مرفق"

	viewOnceWords wordList = "view once|צפייה חד|einmalansicht|visualización única|visualização única|vue unique"
	imageWords    wordList = "image|photo|תמונה|bild|imagem|immagine|afbeelding|изображение|obrázek|gambar|ảnh|صورة"
	videoWords    wordList = "video|vídeo|vidéo|gif|סרטון|וידאו|видео|فيديو"
	audioWords    wordList = "audio|áudio|שמע|аудио|zvukový|âm thanh|صوت"
	stickerWords  wordList = "sticker|stiker|figurinha|סטיקר|מדבקה|стикер|nálepka|ملصق"
	documentWords wordList = "document|dokumen|מסמך|документ|tài liệu|مستند"
	contactWords  wordList = "contact|contat|kontak|איש קשר|контакт|vizitka|liên lạc|جهة اتصال"
)
