package chatexport

// WhatsApp's wording of what stands in place of a message's content. Every phrase comes from an export or from a
// public parser's word list; add none that is only a translation. A placeholder that neither these lists nor its form
// give away is kept as text.
const (
	deletions wordList = "this message was deleted|you deleted this message|this message was deleted by an admin|" +
		"ההודעה נמחקה|הודעה זו נמחקה|ההודעה הזו נמחקה|ההודעה הזאת נמחקה|מחקת את ההודעה הזו|מחקת את ההודעה הזאת|" +
		"מחקת הודעה זו|diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|se eliminó este mensaje|" +
		"este mensaje fue eliminado|eliminaste este mensaje|ce message a été supprimé|" +
		"vous avez supprimé ce message|mensagem apagada|esta mensagem foi apagada|você apagou esta mensagem|" +
		"questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd|" +
		"u hebt dit bericht verwijderd|je hebt dit bericht verwijderd|данное сообщение удалено|" +
		"вы удалили данное сообщение|tato zpráva byla odstraněna|tato zpráva byla smazána|" +
		"tuto zprávu jste odstranil/a|tuto zprávu jste smazal/a|pesan ini dihapus|pesan ini telah dihapus|" +
		"anda menghapus pesan ini|tin nhắn này đã bị xóa|bạn đã xoá tin nhắn này|bạn đã xóa tin nhắn này|" +
		"bu mesaj silindi|bu mesajı sildiniz|تم حذف هذه الرسالة|أنت حذفت هذه الرسالة|لقد حذَفت هذه الرسالة|" +
		"لقد حذفت هذه الرسالة|это сообщение удалено|сообщение удалено|вы удалили это сообщение|" +
		"esta mensagem foi eliminada|apagou esta mensagem|você apagou essa mensagem|essa mensagem foi apagada|" +
		"esta mensagem foi apagada pelo remetente|このメッセージは削除されました|このメッセージを削除しました|" +
		"यह मैसेज डिलीट कर दिया गया है|यह मैसेज डिलीट कर दिया गया|आपने यह मैसेज डिलीट किया|" +
		"आपने यह मैसेज डिलीट कर दिया|यह संदेश मिटाया गया|आपने यह संदेश मिटाया|यह संदेश हटा दिया गया|此訊息已刪除|" +
		"您已刪除此訊息|这条消息已被删除|您已删除这条消息|信息已删除|您删除这个信息|이 메시지는 삭제되었습니다|" +
		"삭제한 메시지입니다|이 메시지를 삭제했습니다|ข้อความนี้ถูกลบแล้ว|ข้อความนี้ได้ถูกลบ|คุณได้ลบข้อความนี้|" +
		"คุณลบข้อความนี้|tin nhắn này đã bị xoá|αυτό το μήνυμα διαγράφηκε|διαγράψατε αυτό το μήνυμα|" +
		"διαγράψατε το μήνυμα|це повідомлення було видалено|ви видалили це повідомлення|съобщението беше изтрито|" +
		"изтрихте това съобщение|ова порука је обрисана|обрисао/ла си ову поруку|оваа порака беше избришана|" +
		"ја избриша оваа порака|бұл хат жойылды|сіз бұл хатты жойдыңыз|det här meddelandet raderades|" +
		"detta meddelande raderades|du har tagit bort meddelandet|du raderade det här meddelandet|" +
		"du raderade detta meddelande|denne meldingen ble slettet|du slettet denne meldingen|" +
		"denne besked er blevet slettet|denne besked blev slettet|du har slettet denne besked|" +
		"du slettede denne besked|tämä viesti poistettiin|poistit tämän viestin|see sõnum on kustutatud|" +
		"kustutasid selle sõnumi|šī ziņa tika izdzēsta|jūs izdzēsāt šo ziņu|ši žinutė buvo ištrinta|" +
		"jūs ištrynėte šią žinutę|ta wiadomość została usunięta|usunąłeś(-ęłaś) tę wiadomość|" +
		"usunąłeś(aś) tę wiadomość|táto správa bola odstránená|túto správu ste odstránili|" +
		"ez az üzenet törlésre került|ezt az üzenetet törölted|törölted ezt az üzenetet|acest mesaj a fost șters|" +
		"ați șters acest mesaj|ova je poruka izbrisana|ova poruka je izbrisana|izbrisali ste ovu poruku|" +
		"to sporočilo je bilo izbrisano|to sporočilo ste izbrisali|aquest missatge s'ha suprimit|" +
		"aquest missatge està esborrat|has suprimit aquest missatge|has esborrat aquest missatge|" +
		"scriosadh an teachtaireacht seo|scrios tú an teachtaireacht seo|hierdie boodskap was uitgevee|" +
		"jy het boodskap uitgevee|mesej ini telah dipadam|anda telah memadamkan mesej ini|" +
		"anda telah menghapus pesan ini|itong mensahe ay binura na|binura mo itong mensahe|ujumbe huu ulifutwa|" +
		"umefuta ujumbe huu|bu ismarıc silindi|siz bu ismarıcı sildiniz|ushbu xabar o‘chirildi|" +
		"siz ushbu xabarni o‘chirdingiz|این پیام حذف شده است|این پیام حذف شد|شما این پیام را حذف کردید|" +
		"یہ میسج حذف کر دیا گیا ہے|یہ پیغام حذف کیا گیا|آپ نے یہ میسج حذف کر دیا ہے|آپ نے اس پیغام کو حذف کیا|" +
		"এই মেসেজটি বাদ দেওয়া হয়েছে|আপনি এই মেসেজটি বাদ দিয়েছেন|এই বার্তাটি মুছে ফেলা হয়েছে|" +
		"আপনি এই বার্তাটি মুছে ফেলেছেন|हा मेसेज हटवण्यात आला|तुम्ही हा मेसेज हटवला|हा संदेश हटविण्यात आला होता|" +
		"आपण हा संदेश हटविलात|આ મેસેજ ડિલીટ કરાયો|તમે આ મેસેજ ડિલીટ કર્યો|આ સંદેશ રદ્દ કરાયો|" +
		"તમે આ સંદેશને રદ્દ કર્યો|ਇਸ ਸੁਨੇਹੇ ਨੂੰ ਹਟਾਇਆ ਗਿਆ|ਤੁਸੀਂ ਇਹ ਸੁਨੇਹਾ ਹਟਾਇਆ|இத்தகவல் திரும்பப்பெறப்பட்டது|" +
		"இத்தகவலை தாங்கள் அழித்தீர்கள்|ഈ സന്ദേശം ഇല്ലാതാക്കിയതാണ്|ഈ സന്ദേശം നിങ്ങൾ ഇല്ലാതാക്കി|" +
		"ಈ ಸಂದೇಶವು ಅಳಿಸಲ್ಪಟ್ಟಿದೆ|ನೀವು ಈ ಸಂದೇಶವನ್ನು ಅಳಿಸಿದ್ದೀರಿ"

	// deletionsByAdmin are followed by the admin's name.
	deletionsByAdmin wordList = "this message was deleted by admin|you deleted this message as admin"

	editMarks wordList = "this message was edited|ההודעה נערכה|הודעה זו נערכה|diese nachricht wurde bearbeitet|" +
		"se editó este mensaje|ce message a été modifié|mensagem editada|esta mensagem foi editada|" +
		"questo messaggio è stato modificato|dit bericht is bewerkt|сообщение изменено|tato zpráva byla upravena|" +
		"pesan ini diedit|bu mesaj düzenlendi|تم تعديل هذه الرسالة"

	// forwardLabels stand in square brackets before a forwarded message in a Web export.
	forwardLabels wordList = "forwarded|reenviado|encaminhada|encaminhado|weitergeleitet|transféré|inoltrato|" +
		"doorgestuurd|переслано|iletildi|已转发|已轉寄|전달됨"

	// calls open the line that a call leaves under the name of the caller.
	calls wordList = "missed voice call|missed video call|missed group |voice call|video call|שיחה קולית|" +
		"שיחת וידאו|verpasster sprachanruf|verpasster videoanruf|llamada perdida|videollamada perdida|" +
		"silenced voice call|silenced video call|verpasster gruppen-|llamada de voz perdida|appel vocal manqué|" +
		"appel vidéo manqué|chiamata vocale persa|videochiamata persa|chamada de voz perdida|" +
		"chamada de vídeo perdida|videochamada perdida|gemist spraakgesprek|gemist videogesprek|" +
		"gemiste spraakoproep|gemiste video-oproep|пропущенный аудиозвонок|пропущенный видеозвонок|" +
		"пропущений аудіодзвінок|пропущений відеодзвінок|مكالمة صوتية فائتة|مكالمة فيديو فائتة|" +
		"cevapsız sesli arama|cevapsız görüntülü arama|nieodebrane poł|panggilan suara tak terjawab|" +
		"panggilan video tak terjawab|cuộc gọi nhỡ|音声通話不在着信|ビデオ通話不在着信|未接语音通话|未接视频通话|" +
		"未接語音通話|未接視像通話|부재중 전화|부재중 영상통화|मिस्ड वॉइस कॉल|मिस्ड वीडियो कॉल|वॉइस कॉल मिस हुई"

	// awaitedMessages stand for a message that the exporting phone could not decrypt.
	awaitedMessages wordList = "waiting for this message|waiting for this message. this may take a while|" +
		"aguardando esta mensagem|en attente de ce message|warten auf diese nachricht|esperando el mensaje|" +
		"esperando este mensaje|ממתין להודעה זו|ממתין להודעה הזו"

	viewOnceNotes wordList = "you received a view once|you sent a view once"

	liveLocations wordList = "live location shared|live-standort wird geteilt|ubicación en tiempo real compartida|" +
		"localisation en direct partagée|posizione attuale condivisa|localização atual compartilhada|" +
		"localização em tempo real compartilhada|live locatie gedeeld|геоданные отправлены|геодані надіслано|" +
		"משתף מיקום בשידור חי|تمت مشاركة الموقع المباشر|mevcut konum paylaşıldı|byla sdílena aktuální poloha|" +
		"udostępniona transmisja położenia|lokasi terkini dibagikan|ライブロケーション共有|共享实时位置|" +
		"實時位置已分享|공유한 실시간 위치|लाइव स्थान साझा किया गया"

	locationLabels wordList = "location|מיקום|standort|ubicación|localisation|localização|posizione|locatie|poloha|" +
		"lokasi|konum|vị trí|местоположение|موقع|الموقع|locație|lokasyon|位置|ubicació|τοποθεσία|placering|स्थान|" +
		"लोकेशन|położenie|plats|lokacija|ตำแหน่งที่ตั้ง|موقعیت|posisjon|sijainti|helyzet|위치|місцезнаходження|" +
		"অবস্থান"

	// pollLabels are from scripts that have no capitals.
	pollLabels wordList = "סקר:|استطلاع:"

	// omissions end "image omitted" and "<Media omitted>".
	omissions wordList = " omitted| הושמט| הושמטה| לא נכללה| weggelassen| ausgelassen| ausgeschlossen| omitido|" +
		" omitida| omis| omise| absente| ocultado| ocultada| oculta| omessa| omesso| omessi| weggelaten|" +
		" отсутствует| vynechán| vynecháno| vynechána| vynechány| tidak disertakan| dahil edilmedi| manquant|" +
		" manquante| retiré| non incluso| esclusa| não revelado| não revelada| não incluída| não incluído| omès|" +
		" omesa| omisă| не добавлен| відсутнє| відсутня| пропущено| παραλείφθηκε| vynechaný| vynechané| vynechaná|" +
		" pominięty| pominięte| utesluten| uteslutet| utelatt| ikke inkludert| udeladt| jätetty pois|" +
		" ei sisällytetä| kihagyva| izostavljen| izostavljena| tidak dimasukkan| छोड़ा गया| हटाई गई| हटाई गयी|" +
		" वगळले| वगळला| वगळली| বাদ দেওয়া হয়েছে| 생략됨| 제외됨| حذف شد| نظرانداز|は含まれていません|を省略|" +
		"已略去|已省略|已忽略"

	// openingOmissions are from languages that put the verb first.
	openingOmissions wordList = "لم يتم إدراج |đã bỏ |bỏ qua |pominięto |pominięta |ละเว้น"

	// omittedMedia are the rest of what Android writes in angle brackets in place of a file.
	omittedMedia wordList = "メディアなし|メディアは含まれ|省略多媒体|省略影音|媒體已略去|忽略多媒體|ไม่รวมสื่อ|" +
		"файл пропущен|без файл|без фајл|файл қосылған жоқ|mitjans omesos|εξαίρεση πολυμέσων|bez multivides|" +
		"fayl o‘tkazib yuborildi|pliki pominięto|medij izpuščen|uten vedlegg|meedia ära jäetud|สื่อถูกลบ|" +
		"میڈیا چھوڑ دیا گیا|મીડિયા અવગણાયું|ਮੀਡੀਆ ਛੱਡਿਆ ਗਿਆ|మాధ్యమం విస్మరించబడింది|ஊடகங்கள் நீக்கப்பட்டது|" +
		"മീഡിയ ഒഴിവാക്കി|ಮೀಡಿಯಾ ಕೈಬಿಡಲಾಗಿದೆ|медији су изостављени|medijos turinys|ملفات مفقودة|album message|" +
		"unknown message"

	mediaWords wordList = "media|média|mídia|medie|medya|медиа|медіа|מדיה|وسائط|رسانه|미디어|मीडिया|phương tiện"

	// messageWords are the word "message", as in the Web export's "<album message>".
	messageWords wordList = "message|mensaje|mensagem|messaggio|nachricht|bericht|pesan|mesaj|сообщение|הודע|رسالة|" +
		"メッセージ|मैसेज|消息|訊息|메시지"

	attachedWords wordList = "attached|file attached|מצורף|קובץ מצורף|הקובץ מצורף|anhang|datei angehängt|adjunto|" +
		"archivo adjunto|pièce jointe|fichier joint|anexado|arquivo anexado|allegato|file allegato|bijlage|" +
		"bestand bijgevoegd|soubor byl přiložen|файл добавлен|file terlampir|الملف مرفق|archivo adjuntado|" +
		"ficheiro anexado|anexo|angehängt|bijgevoegd|прикреплено|додано|файл додано|المُرفق|eklendi|dosya ekli|" +
		"załączono|załączony plik|příloha|terlampir|đính kèm|tệp đính kèm|添付ファイル|添付ファイル有り|附件|" +
		"文件附件|附件檔案|첨부됨|파일 첨부됨|अटैच किया गया|फाइल अटैच कर दी गई है|แนบ|ไฟล์ที่แนบ|επισυνάφθηκε|" +
		"συνημμένο αρχείο|bifogat|bifogad fil|vedlagt|vedlagt fil|vedhæftet|fil vedhæftet|liite|liitetiedosto|" +
		"csatolva|fájl csatolva|fișier atașat|arxiu adjunt"

	viewOnceWords wordList = "view once|צפייה חד|einmalansicht|visualización única|visualização única|vue unique"

	voiceWords wordList = "voice message|voice note|mensagem de voz|mensaje de voz"

	imageWords wordList = "image|photo|תמונה|bild|imagem|immagine|afbeelding|изображение|obrázek|gambar|ảnh|صورة|" +
		"imagine|imatge|imej|зображення|εικόνα|görüntü|obraz|obrázok|billede|slika|画像|圖片|圖像|照片|이미지|" +
		"फ़ोटो|इमेज|ইমেজ|รูปภาพ|تصویر"

	videoWords wordList = "video|vídeo|vidéo|gif|סרטון|וידאו|видео|فيديو|videó|wideo|відео|βίντεο|ビデオ|影片|视频|" +
		"비디오|वीडियो|व्हिडीओ|ভিডিও|วิดีโอ|ویدیو|ویڈیو"

	audioWords wordList = "audio|áudio|שמע|аудио|zvukový|âm thanh|صوت|àudio|аудіо|ήχος|קטע קול|zvuk|ses dahil|音声|" +
		"音訊|音频|오디오|ऑडियो|ऑडिओ|অডিও|ไฟล์เสียง|آڈیو"

	stickerWords wordList = "sticker|stiker|figurinha|סטיקר|מדבקה|стикер|nálepka|ملصق|autocollant|adesivo|çıkartma|" +
		"naklejk|наклейку|スタンプ|貼圖|贴图|스티커|स्टिकर|স্টিকার|สติกเกอร์|استیکر"

	documentWords wordList = "document|dokumen|מסמך|документ|tài liệu|مستند|belge|έγγραφο|ドキュメント|文件已|文档|" +
		"문서|डॉक्यूमेंट|डॉक्युमेंट|ডকুমেন্ট|เอกสาร|دستاویز"

	contactWords wordList = "contact|contat|kontak|איש קשר|контакт|vizitka|liên lạc|جهة اتصال|visitekaartje|" +
		"kişi kartı|連絡先|聯絡人|联系人|연락처|कॉन्टैक्ट|संपर्क"
)
