package whatsapp

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"testing"

	"go.mau.fi/whatsmeow/binary"
)

func TestLibraryLogHoldsNoData(t *testing.T) {
	var out bytes.Buffer
	log := libraryLog{slog.New(slog.NewTextHandler(&out, &slog.HandlerOptions{Level: slog.LevelDebug}))}.Sub("Recv")
	log.Debugf("Emitting QR code SECRET")
	log.Infof("Successfully paired SECRET")
	log.Warnf("Handling %s for %s failed %d times", &binary.Node{Tag: "message", Content: []byte("SECRET")}, "SECRET",
		3)
	log.Errorf("Failed to store key %X: %v", []byte("SECRET"), errors.New("disk is full: <iq>SECRET</iq>"))

	got := out.String()
	if strings.Contains(got, "SECRET") ||
		!strings.Contains(got, "Handling _ for _ failed 3 times") ||
		!strings.Contains(got, "Failed to store key _: disk is full") {
		t.Error(got)
	}
}
