package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/library"
	"beckon/internal/store"
	"beckon/internal/tool"
)

func (c *Invocation) documentsIn(ctx context.Context, listed config.Group) ([]store.Document, error) {
	group, err := control.StoredGroupID(ctx, c.Tx.Reader, listed)
	if err != nil {
		return nil, err
	}
	return c.Tx.Documents(ctx, group)
}

// listDocuments lists the documents of every group in scope, from the one with the typed number on.
func (c *Invocation) listDocuments(ctx context.Context) (string, error) {
	return c.describeEachGroup(func(listed config.Group) (string, error) {
		documents, err := c.documentsIn(ctx, listed)
		if err != nil {
			return "", err
		}
		documents = slices.DeleteFunc(documents, func(d store.Document) bool { return d.ID < c.number })
		return c.describeDocuments(listed, documents), nil
	})
}

// describeDocuments writes as many documents as fit in a reply, and then the command that shows the rest.
func (c *Invocation) describeDocuments(listed config.Group, documents []store.Document) string {
	say := c.language.Documents
	var lines []string
	var groupName string
	if !c.Public {
		lines = append(lines, listed.Name+":")
		groupName = " " + listed.Name
	}
	if len(documents) == 0 {
		lines = append(lines, say.None)
	}
	for i, d := range documents {
		line := library.Describe(d, listed.Bot.Location, say)
		more := fmt.Sprintf(say.More, fmt.Sprintf("!%s %d%s", c.say.Verbs[c.verb][0], d.ID, groupName))
		// The next document's number may have a digit more.
		length := utf8.RuneCountInString(c.Bot.Prefix+strings.Join(append(lines, line, more), "\n")) + 1
		if i > 0 && length > c.Bot.MaxReplyChars {
			lines = append(lines, more)
			break
		}
		lines = append(lines, line)
		c.reply.Lessons = append(c.reply.Lessons, d.Lesson)
	}
	return strings.Join(lines, "\n")
}

// unlearn removes the document with the typed number.
func (c *Invocation) unlearn(ctx context.Context) (string, error) {
	if c.number == 0 {
		return c.usageHint(), nil
	}
	for _, listed := range control.Groups(c.Settings, c.scope) {
		documents, err := c.documentsIn(ctx, listed)
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(documents, func(d store.Document) bool { return d.ID == c.number }); i >= 0 {
			return c.removeDocument(ctx, listed, documents[i])
		}
	}
	return fmt.Sprintf(c.language.Documents.Gone, c.number), nil
}

func (c *Invocation) removeDocument(ctx context.Context, listed config.Group, d store.Document) (string, error) {
	asker := tool.Asker{Bot: listed.Bot, IsOwner: c.Owner, IsAdmin: c.Admin, Lang: c.language.Lang}
	// The setting is about teaching in the group's own chat.
	if refusal := asker.Refusal(listed.Bot.Notes); refusal != "" && c.Chat.IsGroup() {
		return refusal, nil
	}
	say := c.language.Documents
	isOwn := d.Author.ID == c.Sender.ID && !d.ByOrganiser
	if !asker.IsOrganiser() && !isOwn {
		return say.NotYours, nil
	}
	if err := c.Tx.RemoveLesson(ctx, d.Lesson); err != nil {
		return "", err
	}
	c.reply.Lessons = []store.Lesson{d.Lesson}
	return fmt.Sprintf(say.Removed, library.Describe(d, listed.Bot.Location, say)), nil
}
