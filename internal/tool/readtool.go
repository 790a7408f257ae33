package tool

import (
	"context"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/model"
	"beckon/internal/store"
)

const (
	maxPageMessages = 150
	// What follows a message matters more than what led to it.
	aroundBefore, aroundAfter = 8, 24
)

type readArguments struct {
	Around number `json:"around"`
	Since  text   `json:"since"`
	Until  text   `json:"until"`
	Sender text   `json:"sender"`
	After  number `json:"after"`
}

func (s *Session) readMessages(ctx context.Context, args readArguments) (model.ToolResult, error) {
	senders, err := s.readSender(ctx, args.Sender)
	if err != nil {
		return model.ToolResult{}, err
	}
	if args.Around != 0 && args.After == 0 {
		return s.readAround(ctx, args.Around, senders)
	}
	span, err := readSpan(args.Since, args.Until, s.Asker.zone())
	if err != nil {
		return model.ToolResult{}, err
	}
	if span.From.IsZero() && span.Until.IsZero() && args.After == 0 && len(senders) == 0 {
		return model.ToolResult{}, badUse(`Give "around", or "since" and "until".`)
	}
	stretch := store.Stretch{
		Group: s.History.Group, Senders: senders, Limit: maxPageMessages,
		After: store.Before(span.From), Before: store.Before(span.Until),
	}
	if args.After != 0 {
		last, err := s.findMessage(ctx, args.After)
		if err != nil {
			return model.ToolResult{}, err
		}
		stretch.After = slices.MaxFunc([]store.Position{stretch.After, last.Position()}, store.Position.Compare)
	}
	return s.readStretch(ctx, stretch)
}

// readStretch shows the first page of a stretch.
func (s *Session) readStretch(ctx context.Context, stretch store.Stretch) (model.ToolResult, error) {
	messages, total, err := s.History.DB.Stretch(ctx, stretch)
	if err != nil {
		return model.ToolResult{}, err
	}
	if err := s.loadResponses(ctx, messages); err != nil {
		return model.ToolResult{}, err
	}
	page := s.newPage()
	for _, m := range messages {
		if !page.add(m, LineTokens) {
			break
		}
	}
	count := len(page.placed)
	if count == 0 && total > 0 {
		return model.ToolResult{}, noRoom
	}
	text := fmt.Sprintf("Messages that match: %d.\n%s", total, s.show(page))
	if count < total {
		last := messages[count-1]
		text += fmt.Sprintf("\nThose are the first %d. For the next page, add \"after\": %d.", count, last.ID)
	}
	return model.ToolResult{Text: text}, nil
}

// readAround shows a message in full, and then those nearest to it. With senders, it shows only theirs beside it.
func (s *Session) readAround(ctx context.Context, id number, senders []chat.MemberID) (model.ToolResult, error) {
	result, isAnnouncement, err := s.readAroundAnnouncement(ctx, id, senders)
	if err != nil {
		return model.ToolResult{}, err
	}
	if isAnnouncement {
		return result, nil
	}
	middle, err := s.findMessage(ctx, id)
	if err != nil {
		return model.ToolResult{}, err
	}
	after, err := s.History.After(ctx, middle.Position(), aroundAfter)
	if err != nil {
		return model.ToolResult{}, err
	}
	before, err := s.History.Before(ctx, middle.Position(), aroundBefore)
	if err != nil {
		return model.ToolResult{}, err
	}
	slices.Reverse(before)
	if err := s.loadResponses(ctx, slices.Concat(after, before, []store.Message{middle})); err != nil {
		return model.ToolResult{}, err
	}

	page := s.newPage()
	if err := page.addAround(middle, slices.Concat(after, before), senders); err != nil {
		return model.ToolResult{}, err
	}
	return model.ToolResult{Text: s.show(page)}, nil
}

// addAround writes a message in full, and then as many of those near it as fit. With senders, it takes only theirs.
func (p *page) addAround(middle store.Message, near []store.Message, senders []chat.MemberID) error {
	if !p.add(middle, resultTokens/2) {
		return noRoom
	}
	for _, m := range near {
		isWanted := len(senders) == 0 || slices.Contains(senders, m.Sender.ID)
		if isWanted && !p.add(m, LineTokens) {
			break
		}
	}
	return nil
}

// findMessage returns a message of this group. Another group's is treated as if it didn't exist.
func (s *Session) findMessage(ctx context.Context, id number) (store.Message, error) {
	m, found, err := s.History.DB.Message(ctx, chat.MessageID(id))
	if err != nil {
		return store.Message{}, err
	}
	if found && m.Group == s.Announcements.Group && s.wasShown(m.ID) {
		return store.Message{}, badUse("That is an announcement in another chat. Only its text can be read here.")
	}
	if !found || m.Group != s.History.Group {
		return store.Message{}, badUse("No message has that id.")
	}
	return m, nil
}
