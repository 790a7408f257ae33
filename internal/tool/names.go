package tool

import (
	"context"
	"errors"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// maxNames is how many members are named to a model that asked for someone unknown.
const maxNames = 40

// membersNamed returns the members that a name may mean. There is at least one, unless it returns an error.
func (s *Session) membersNamed(ctx context.Context, name string) ([]store.Member, error) {
	named, err := s.History.Recall.SendersNamed(ctx, s.History.Group, name, s.Asker.Message.Sender.ID)
	if err != nil {
		return nil, err
	}
	senders, err := s.History.DB.Senders(ctx, s.History.Group)
	if err != nil {
		return nil, err
	}
	// Where members share a name, the prompt has told them apart as "Dana" and "Dana (2)".
	if labelled, found := s.Lines.MemberLabelled(name); found {
		isSomeoneElse := func(m store.Member) bool { return m.ID != labelled.ID && !labelled.ReadsAs(m) }
		named = slices.DeleteFunc(slices.Clone(senders), isSomeoneElse)
	}
	if len(named) > 0 {
		return named, nil
	}
	return nil, s.refuseName(ctx)
}

// mentionableNamed is membersNamed without those who have opted out.
func (s *Session) mentionableNamed(ctx context.Context, name string) ([]store.Member, error) {
	named, err := s.membersNamed(ctx, name)
	if err != nil {
		return nil, err
	}
	named, err = s.History.DB.WithoutOptedOut(ctx, s.History.Group, named)
	if err != nil {
		return nil, err
	}
	if len(named) == 0 {
		return nil, s.refuseName(ctx)
	}
	return named, nil
}

// refuseName returns the error for a name that can't be used, which suggests some that can.
func (s *Session) refuseName(ctx context.Context) error {
	senders, err := s.History.DB.Senders(ctx, s.History.Group)
	if err != nil {
		return err
	}
	senders, err = s.History.DB.WithoutOptedOut(ctx, s.History.Group, senders)
	if err != nil {
		return err
	}
	known := senders[:min(len(senders), maxNames)]
	return badUse("No one here has that name. The members include " + s.Lines.Names(known) + ".")
}

// readSender returns the IDs of those who have a name, or none if it is empty.
func (s *Session) readSender(ctx context.Context, name text) ([]chat.MemberID, error) {
	if name.line() == "" {
		return nil, nil
	}
	announcer, isAnnouncer := s.announcerNamed(name.line())
	named, err := s.membersNamed(ctx, name.line())
	if _, isUnknownHere := errors.AsType[badUse](err); isUnknownHere && isAnnouncer {
		return []chat.MemberID{announcer.ID}, nil
	}
	if err != nil {
		return nil, err
	}
	ids := make([]chat.MemberID, len(named))
	for i, member := range named {
		ids[i] = member.ID
	}
	return ids, nil
}

// meansGroup reports whether the "for" of a reminder stands for everyone.
func meansGroup(name string) bool {
	words := []string{"group", "the group", "everyone", "everybody", "all", "us"}
	return slices.Contains(words, strings.ToLower(strings.TrimPrefix(name, "@")))
}
