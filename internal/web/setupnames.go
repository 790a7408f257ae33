package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// namesPage lists the imported names that are linked to no account.
type namesPage struct {
	groupTabsFrame
	List memberList
}

// linkNamePage asks whose an imported name is.
type linkNamePage struct {
	groupTabsFrame
	Name   control.Member
	Owners []control.Member
	Choice ownerChoice
	// Error is why the choice was refused.
	Error string
}

// ownerChoice is a member from the list, or a number as it was typed.
type ownerChoice struct {
	Member chat.MemberID
	Number string
}

func (s *Server) handleNamesPage(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	// Counting members' messages is too much work to repeat every few seconds.
	f.Refresh = 0
	named, found, err := findSpeakerByID(r.Context(), s.DB.Reader, f.Group.ID, r.URL.Query().Get("member"))
	if err != nil {
		return err
	}
	if found && !named.HasAccount() {
		p, err := s.readLinkNamePage(r.Context(), f, named)
		if err != nil {
			return err
		}
		return sendPage(w, http.StatusOK, "link-name", p)
	}
	speakers, err := s.DB.Speakers(r.Context(), f.Group.ID)
	if err != nil {
		return err
	}
	list, err := s.readMemberList(r, f, slices.DeleteFunc(speakers, store.Speaker.HasAccount))
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "setupnames.html", namesPage{f, list})
}

func (s *Server) readLinkNamePage(ctx context.Context, f groupTabsFrame, named store.Speaker) (linkNamePage, error) {
	name, err := s.describeSpeaker(ctx, f.Group.ID, named)
	if err != nil {
		return linkNamePage{}, err
	}
	owners, err := control.PossibleOwners(ctx, s.DB.Reader, f.Group.ID, named.Member)
	if err != nil {
		return linkNamePage{}, err
	}
	p := linkNamePage{groupTabsFrame: f, Name: name}
	for _, owner := range owners {
		p.Owners = append(p.Owners, control.DescribeMember(owner))
	}
	return p, nil
}

func (s *Server) handleLinkName(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	form, err := readForm(w, r, maxMemberFormBytes)
	if err != nil {
		return err
	}
	if err := allowSlowRequest(w, eraseTimeout); err != nil {
		return err
	}
	ctx := r.Context()
	choice := ownerChoice{chat.MemberID(readID(form.Get("owner"))), strings.TrimSpace(form.Get("number"))}
	var named store.Speaker
	err = s.DB.Write(ctx, func(tx *store.Tx) (err error) {
		named, err = findShownSpeaker(ctx, tx.Reader, f.Group.ID, form)
		if err != nil {
			return err
		}
		// Two accounts must never become one member.
		if named.HasAccount() {
			return refusal{http.StatusConflict, "That name is linked already."}
		}
		owner, err := choice.find(ctx, tx, f.Group.ID, named.Member)
		if err != nil {
			return err
		}
		return tx.MergeMember(ctx, named.ID, owner.ID)
	})
	if _, isBadInput := errors.AsType[control.BadInput](err); isBadInput {
		return s.refuseOwner(w, r, f, named, choice, err)
	}
	if err != nil {
		return err
	}
	// If the member has asked to be forgotten, the messages that are now theirs must be erased too.
	if err := s.finishErasing(r); err != nil {
		return err
	}
	http.Redirect(w, r, f.Here(), http.StatusSeeOther)
	return nil
}

// find accepts a number even if it has no messages, as after "forget me".
func (c ownerChoice) find(
	ctx context.Context, tx *store.Tx, group chat.GroupID, named store.Member,
) (store.Member, error) {
	if c.Member != 0 && c.Number != "" {
		return store.Member{}, control.BadInput{Reason: "choose a member or type a number, but not both"}
	}
	if c.Number != "" {
		phone, err := config.ParsePhone(c.Number)
		if err != nil {
			return store.Member{}, control.BadInput{Reason: err.Error()}
		}
		return tx.EnsureMember(ctx, chat.Person{Phone: phone})
	}
	owners, err := control.PossibleOwners(ctx, tx.Reader, group, named)
	if err != nil {
		return store.Member{}, err
	}
	place := slices.IndexFunc(owners, func(owner store.Member) bool { return owner.ID == c.Member })
	if place < 0 {
		return store.Member{}, control.BadInput{Reason: "choose a member, or type their number"}
	}
	return owners[place], nil
}

func (s *Server) refuseOwner(
	w http.ResponseWriter, r *http.Request, f groupTabsFrame, named store.Speaker, choice ownerChoice, reason error,
) error {
	f.Refresh = 0
	f.Address = f.addressWith(url.Values{"member": {formatID(named.ID)}})
	p, err := s.readLinkNamePage(r.Context(), f, named)
	if err != nil {
		return err
	}
	p.Choice = choice
	p.Error = asSentence(reason)
	return sendPage(w, http.StatusUnprocessableEntity, "link-name", p)
}
