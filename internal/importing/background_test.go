package importing

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"beckon/internal/config"
)

func TestAnUploadWaitsAloneForItsAnswerAndIsThenDiscarded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// The test's clock starts in 2000, so the export would lie in its future.
		<-time.After(30 * 365 * 24 * time.Hour)
		upload, err := Receive(config.Home(t.TempDir()), "chat.txt", strings.NewReader("01/02/2024, 08:05 - Ben: hi\n"))
		if err != nil {
			t.Fatal(err)
		}
		var imports Background
		if err := imports.Start(Job{Upload: upload}); err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		if status := imports.Status(); status.Stage != AsksForOrder {
			t.Fatalf("the import is %s: %v", status.Stage, status.Failure)
		}
		if err := imports.Start(Job{Upload: upload}); !errors.Is(err, ErrBusy) {
			t.Errorf("a second import got %v", err)
		}

		<-time.After(AnswerTimeout + time.Second)
		if failure := imports.Status().Failure; !errors.Is(failure, errUnanswered) {
			t.Errorf("the import ended with %v", failure)
		}
		if _, err := upload.file.Stat(); !errors.Is(err, os.ErrClosed) {
			t.Errorf("the file is still open: %v", err)
		}
	})
}

func TestNoImportStartsAfterClose(t *testing.T) {
	upload, err := Receive(config.Home(t.TempDir()), "chat.txt", strings.NewReader("01/02/2024, 08:05 - Ben: hi\n"))
	if err != nil {
		t.Fatal(err)
	}
	defer upload.Discard()
	var imports Background
	imports.Close()
	defer imports.Close()
	if err := imports.Start(Job{Upload: upload}); err == nil {
		t.Error("an import started that nothing would stop before the database is closed")
	}
}
