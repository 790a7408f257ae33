package web

import (
	"net/http"
	"strings"

	"beckon/internal/config"
	"beckon/internal/setup"
)

// maxPasskeyFormBytes has room for a credential, which is about a kilobyte.
const maxPasskeyFormBytes = 32 << 10

// pairingPage links a number, or shows the one that is linked.
type pairingPage struct {
	frame
	BanWarning string
	OwnNumber  bool
	IsLinked   bool
	// CanPair is false if another process holds the link, or none does.
	CanPair bool
	Pairing setup.PairingState
	QR      qrDrawing
	// Phone is what the number's field holds.
	Phone                    string
	PhoneError, PasskeyError string
}

func (s *Server) readPairingPage(f frame) (pairingPage, error) {
	p := pairingPage{
		frame:      f,
		BanWarning: setup.BanWarning,
		OwnNumber:  s.Settings.Current().WhatsApp.OwnNumber,
		CanPair:    s.Pairer != nil,
		Pairing:    setup.PairingState{Phase: setup.PhaseIdle},
	}
	if p.CanPair {
		p.Pairing = s.Pairer.State()
	}
	p.IsLinked = p.Pairing.Phase == setup.PhaseIdle && setup.IsLinked(f.Status.Link.State)
	if p.IsLinked || !f.Status.Link.Enabled {
		return p, nil
	}
	p.Setup.Onward = ""
	p.pollAt(stepPath(setup.StepLink) + "?waiting")
	if p.Pairing.Phone != "" {
		p.Phone = "+" + p.Pairing.Phone
	}
	if p.Pairing.Phase != setup.PhaseQR {
		return p, nil
	}
	var err error
	p.QR, err = drawQR(p.Pairing.QR)
	return p, err
}

func (s *Server) handlePairing(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.readPairingPage(f)
	if err != nil {
		return err
	}
	// An owner who only had to link again has no step left to go on to.
	if p.IsLinked && r.URL.Query().Has("waiting") && !f.Setup.Progress.IsReady() {
		http.Redirect(w, r, f.Setup.Next, http.StatusSeeOther)
		return nil
	}
	return sendPage(w, http.StatusOK, "setup-link", p)
}

// withPairer refuses a request that needs the link, unless this process has it and the purpose uses it.
func (s *Server) withPairer(next pageHandler) pageHandler {
	return func(w http.ResponseWriter, r *http.Request, f frame) error {
		if s.Pairer == nil {
			return refusal{http.StatusConflict, `Stop Beckon on its computer, and run "beckon setup" to link a number.`}
		}
		if f.Setup.Progress.Lacks(setup.StepPurpose) || !f.Status.Link.Enabled {
			return refusal{http.StatusConflict, "First choose a purpose that uses a WhatsApp number."}
		}
		return next(w, r, f)
	}
}

func (s *Server) handleStartPairing(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxFormBytes)
	if err != nil {
		return err
	}
	if form.Get("by") != "code" {
		s.Pairer.Start("")
		return returnToPairing(w, r)
	}
	phone, refused := config.ParsePhone(form.Get("phone"))
	if refused == nil {
		s.Pairer.Start(phone)
		return returnToPairing(w, r)
	}
	p, err := s.readPairingPage(f)
	if err != nil {
		return err
	}
	p.Phone = form.Get("phone")
	p.PhoneError = asSentence(refused)
	return sendPage(w, http.StatusUnprocessableEntity, "setup-link", p)
}

func (s *Server) handleStopPairing(w http.ResponseWriter, r *http.Request, _ frame) error {
	s.Pairer.Stop()
	return returnToPairing(w, r)
}

func (s *Server) handlePasskey(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxPasskeyFormBytes)
	if err != nil {
		return err
	}
	refused := s.Pairer.AnswerPasskey(strings.TrimSpace(form.Get("credential")))
	if refused == nil {
		return returnToPairing(w, r)
	}
	p, err := s.readPairingPage(f)
	if err != nil {
		return err
	}
	p.PasskeyError = asSentence(refused)
	return sendPage(w, http.StatusUnprocessableEntity, "setup-link", p)
}

func (s *Server) handleConfirmPasskey(w http.ResponseWriter, r *http.Request, _ frame) error {
	form, err := readForm(w, r, maxFormBytes)
	if err != nil {
		return err
	}
	s.Pairer.ConfirmPasskey(form.Get("same") == "yes")
	return returnToPairing(w, r)
}

func returnToPairing(w http.ResponseWriter, r *http.Request) error {
	http.Redirect(w, r, stepPath(setup.StepLink)+"?waiting", http.StatusSeeOther)
	return nil
}
