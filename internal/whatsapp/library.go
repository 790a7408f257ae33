package whatsapp

import (
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"time"

	signallog "go.mau.fi/libsignal/logger"
	"go.mau.fi/whatsmeow/store"
	walog "go.mau.fi/whatsmeow/util/log"
)

// configureLibrary sets what the libraries keep for the whole process.
//
//nolint:gochecknoglobals // Their variables have no lock, so they are written only once.
var configureLibrary = sync.OnceFunc(func() {
	store.DeviceProps.Os = new("Beckon") // The label under Linked devices.
	// An inline sync part holds every chat's text, so it could not be kept on disk until groups are listed.
	store.DeviceProps.HistorySyncConfig.InlineInitialPayloadInE2EeMsg = new(false)
	var silent signallog.Loggable = signalLog{}
	signallog.Setup(&silent)
})

// signalLog silences libsignal, which otherwise prints to standard output. Whatever goes wrong there
// also comes back as an error.
type signalLog struct{}

func (signalLog) Debug(_, _ string)   {}
func (signalLog) Info(_, _ string)    {}
func (signalLog) Warning(_, _ string) {}
func (signalLog) Error(_, _ string)   {}
func (signalLog) Configure(string)    {}

// libraryLog passes on whatsmeow's warnings and errors without the data in them, which can be whole
// stanzas, key material and the numbers of people in unlisted chats. Its lower levels hold the QR
// secret and all traffic, and are never passed on.
type libraryLog struct{ log *slog.Logger }

func (libraryLog) Debugf(string, ...any)     {}
func (libraryLog) Infof(string, ...any)      {}
func (l libraryLog) Sub(string) walog.Logger { return l }

func (l libraryLog) Warnf(format string, args ...any) {
	// The library says this for each message of a long backlog, and none of them is lost.
	if strings.HasPrefix(format, "Handler queue is full") {
		return
	}
	l.log.Warn("whatsmeow", "said", redact(format, args))
}

func (l libraryLog) Errorf(format string, args ...any) {
	l.log.Error("whatsmeow", "said", redact(format, args))
}

// redact formats a log line, and replaces every argument but numbers, durations and errors with "_".
func redact(format string, args []any) string {
	safe := make([]any, len(args))
	for i, arg := range args {
		switch arg := arg.(type) {
		case int, time.Duration:
			safe[i] = arg
		case error:
			safe[i] = verbatim(errorSummary(arg))
		default:
			safe[i] = verbatim("_")
		}
	}
	return fmt.Sprintf(format, safe...)
}

// errorSummary is an error's text up to any stanza or web page that it quotes.
func errorSummary(err error) string {
	text, _, _ := strings.Cut(err.Error(), "<")
	return fmt.Sprintf("%.300s", text)
}

// verbatim prints as itself under any verb.
type verbatim string

func (v verbatim) Format(state fmt.State, _ rune) { _, _ = io.WriteString(state, string(v)) }
