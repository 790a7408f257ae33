package watest_test

import (
	"encoding/hex"
	"testing"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

func TestEnvNamesTheServerAndTheSharedRoot(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	equal(t, "environment", srv.Env(), []string{
		"BECKON_STANDIN=" + srv.Addr(),
		"BECKON_STANDIN_KEY=" + hex.EncodeToString(whatsmeow.WACertPubKey[:]),
	})
}

func TestPairByQRWithAFullPreKeyUpload(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	srv.RequireFullPreKeyUpload()
	c := newClient(t, srv)
	srv.ScanQR(c.showQR())
	early := srv.Phone().Says(srv.Phone().Direct(), "before the first login")
	srv.WaitOnline()

	equal(t, "early message", c.nextMessage().Info.ID, early.ID)
	equal(t, "number", c.Store.GetJID().User, watest.AccountNumber)
	equal(t, "LID", c.Store.GetLID().ToNonAD(), srv.Phone().LID())
	uploaded, err := c.Store.PreKeys.UploadedPreKeyCount(t.Context())
	check(t, err)
	equal(t, "uploaded over 800 prekeys", uploaded > 800, true)
}

func TestPairByCode(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	c := newClient(t, srv)
	c.showQR()
	code, err := c.PairPhone(t.Context(), "+"+watest.AccountNumber, true, whatsmeow.PairClientChrome, "Chrome (Linux)")
	check(t, err)
	srv.EnterCode(code)
	equal(t, "number", next[*events.PairSuccess](c).ID.User, watest.AccountNumber)
	srv.WaitOnline()
}

func TestPairWithAPasskey(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	c := newClient(t, srv)
	srv.PromptPasskey(c.showQR())
	equal(t, "relying party", next[*events.PairPasskeyRequest](c).PublicKey.RelyingPartID, "whatsapp.com")
	equal(t, "linked before the assertion", srv.Linked(), false)

	check(t, c.SendPasskeyResponse(t.Context(), &types.WebAuthnResponse{RawID: []byte("credential")}))
	next[*events.PairPasskeyConfirmation](c)
	check(t, c.SendPasskeyConfirmation(t.Context()))
	srv.WaitOnline()
}

func TestClientMayRefuseTheAccount(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	c := newClient(t, srv)
	c.PrePairCallback = func(types.JID, string, string) bool { return false }
	srv.ScanQR(c.showQR())
	equal(t, "linked", srv.Linked(), false)
}

func TestPairAgainAfterLogout(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	r.dana.Says(r.club, "to the first device").WaitConfirmed()
	check(t, r.Logout(t.Context()))
	equal(t, "linked", r.srv.Linked(), false)
	r.dana.Says(r.club, "to nobody")

	second := newClient(t, r.srv)
	r.srv.ScanQR(second.showQR())
	r.dana.Says(r.club, "to the second device")
	equal(t, "text", text(second.nextMessage().Message), "to the second device")
	check(t, second.say(r.club.JID(), "back again"))
	equal(t, "post", r.club.Next().Text, "back again")
}
