package whatsapp

import (
	"context"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waWa6"
	"go.mau.fi/whatsmeow/store"
)

func (l *Link) fetchVersionOnce(ctx context.Context) {
	if !l.versionFetched {
		l.fetchVersion(ctx)
	}
}

// fetchVersion adopts the web client's version if it is newer, because WhatsApp refuses one that is
// a few months old. A failure is only logged, since the current version may still be accepted.
func (l *Link) fetchVersion(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, l.timing.version)
	defer cancel()
	l.versionFetched = true
	latest, err := whatsmeow.GetLatestVersion(ctx, l.http)
	if err != nil {
		l.log.Warn("could not fetch WhatsApp's current version", "error", errorSummary(err))
		return
	}
	if l.version.Load().LessThan(*latest) {
		l.version.Store(latest)
	}
}

// payloadFor writes the link's version into each login. store.SetWAVersion would do the same through
// variables that every client of the process reads without a lock.
func (l *Link) payloadFor(device *store.Device) func() *waWa6.ClientPayload {
	return func() *waWa6.ClientPayload {
		version := l.version.Load()
		payload := device.GetClientPayload()
		payload.UserAgent.AppVersion = version.ProtoAppVersion()
		if pairing := payload.DevicePairingData; pairing != nil {
			hash := version.Hash()
			pairing.BuildHash = hash[:]
		}
		return payload
	}
}
