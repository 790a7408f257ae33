package library

import (
	"regexp"
	"testing"

	"beckon/internal/phrase"
)

func TestRequestsToLearnAreRecognised(t *testing.T) {
	for _, text := range []string{
		"Learn this!", "please learn this PDF 🙏", "could you learn the new version?", "תלמד את הקובץ הזה", "Apréndete esto, por favor",
		"aprenda este arquivo", "apprends ce fichier s'il te plaît", "Bitte lern dieses Dokument", "изучи этот файл", "تعلّم هذا الملف",
	} {
		if !AsksToLearn(text) {
			t.Errorf("%q is not recognised", text)
		}
	}
	for _, text := range []string{"", "this", "don't learn this", "what did you learn", "learn Spanish", "learn this and summarise it", "אל תלמד את זה", "n'apprends pas ça"} {
		if AsksToKeep(text) {
			t.Errorf("%q is taken for a request", text)
		}
	}
	if AsksToLearn("remember this") || !AsksToKeep("remember this") {
		t.Error(`"remember this" should count only with a file`)
	}
}

func TestTheWordsThatThePhrasesSuggestAreRecognised(t *testing.T) {
	quoted := regexp.MustCompile(`"(.*)"`)
	for _, table := range phrase.All() {
		if suggested := quoted.FindStringSubmatch(table.Documents.NoFile)[1]; !AsksToLearn(suggested) {
			t.Errorf("%s: %q is not recognised", table.Lang, suggested)
		}
	}
}

func FuzzARequestToLearnSaysNothingElse(f *testing.F) {
	for _, text := range []string{"learn this", "please remember the PDF 🙏", "תלמד את הקובץ", "learn", "what did we learn?"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if AsksToLearn(text) && !AsksToKeep(text) {
			t.Errorf("%q asks to learn, but not to keep", text)
		}
		for _, changed := range []string{"don't " + text, text + " never"} {
			if AsksToKeep(changed) {
				t.Errorf("%q asks to keep", changed)
			}
		}
	})
}
