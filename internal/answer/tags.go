package answer

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/transcript"
)

// findTags returns the tags in the model's rendered answer. There are none where the group's members are unknown.
func (a *Answerer) findTags(
	ctx context.Context, c Conversation, lines *transcript.Writer, text string,
) ([]chat.Tag, error) {
	if !c.isInChat() || c.isDirect() || !strings.Contains(text, "@") {
		return nil, nil
	}
	current, _, err := a.DB.CurrentMembers(ctx, c.Group)
	if err != nil {
		return nil, err
	}
	optedOut, err := a.DB.OptedOutMembers(ctx, c.Group)
	if err != nil {
		return nil, err
	}
	return lines.FindTags(text, current, optedOut), nil
}

// textToSpeak is the draft's text without the "@" of its tags, which a speech engine would read out.
func (d Draft) textToSpeak() string {
	text := d.Text
	for _, tag := range slices.Backward(d.Tags) {
		text = text[:tag.Start] + text[tag.Start+len("@"):]
	}
	return text
}

// replaceText gives the draft another text, and keeps the tags of the opening that is unchanged.
func (d *Draft) replaceText(text string) {
	d.Tags = slices.DeleteFunc(slices.Clone(d.Tags), func(tag chat.Tag) bool {
		return !strings.HasPrefix(text, d.Text[:tag.End])
	})
	d.Text = text
}
