package library

import (
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
	"beckon/internal/trigger"
)

// The words of a request to learn a file, with a line for each of the languages of the bot's phrases.
const (
	learnVerbs = `learn study memorize memorise
		למד תלמד תלמדי למדי ללמוד
		aprende aprenda aprender aprendete aprendelo aprendetelo memoriza estudia
		estude decore
		apprends apprenez apprendre
		lern lerne lernen
		выучи выучите выучить изучи изучите
		تعلم تعلمي تتعلم ادرس`
	keepVerbs = `remember keep save store
		זכור תזכור תזכרי לזכור שמור תשמור תשמרי לשמור
		recuerda recuerdalo guarda guardalo guardar
		lembre lembra guarde salve salva
		retiens retenez garde gardez enregistre
		merk merke merken speicher speichere speichern
		запомни запомните сохрани сохраните
		احفظ احفظي تذكر`
	// otherWords point at the file, or are polite.
	otherWords = `this that it the file document doc pdf handbook manual new version attached one too also please pls
			can could you for us later now thanks
		את זה הזה אותו הקובץ המסמך קובץ מסמך הגרסה החדשה בבקשה גם אפשר תוכל תודה
		esto eso este ese el la archivo documento nueva por favor puedes gracias
		isto isso esse o a arquivo ficheiro nova versao pode se disso disto obrigado
		ca ceci cela ce le fichier nouvelle s il te vous plait stp svp peux tu merci
		das dies diese dieses die datei dokument neue dir bitte kannst du danke
		это этот его файл документ новую версию пожалуйста спасибо
		هذا هذه ذلك الملف المستند الوثيقة من فضلك لو سمحت رجاء شكرا`
)

// maxRequestWords keeps a long text from being compared at all.
const maxRequestWords = 10

// AsksToLearn reports whether a text says "learn this" and nothing else.
func AsksToLearn(text string) bool { return saysOnly(text, learnVerbs) }

// AsksToKeep is AsksToLearn for a text that goes with a file, where "remember this" can only mean the same.
func AsksToKeep(text string) bool { return saysOnly(text, learnVerbs+" "+keepVerbs) }

func saysOnly(text, verbs string) bool {
	isEmoji := func(word string) bool { return !trigger.HasWords(word) }
	words := slices.DeleteFunc(terms.Split(text), isEmoji)
	if len(words) > maxRequestWords {
		return false
	}
	others := terms.Split(otherWords)
	words = slices.DeleteFunc(words, func(word string) bool { return slices.Contains(others, word) })
	return len(words) == 1 && slices.Contains(terms.Split(verbs), words[0])
}

// IsHandedOver reports whether a file's caption, in an owner's direct chat, means that the file is to be learned.
// The caption is without the trigger and the group's name.
func IsHandedOver(caption string) bool { return !trigger.HasWords(caption) || AsksToKeep(caption) }

// FileName returns the name of a message's file, which its text has after any caption. It may be empty.
func FileName(m store.Message) string {
	if m.Kind != chat.KindDocument || m.Text == m.Typed() {
		return ""
	}
	return m.Text[strings.LastIndexByte(m.Text, '\n')+1:]
}
