package store

import (
	"context"

	"beckon/internal/chat"
)

// MarkErased stores a message's fingerprints, so that no import brings its text back.
func (tx *Tx) MarkErased(ctx context.Context, m Message) error {
	const mark = `
		INSERT INTO erased_digests (group_id, digest, minute, member_id) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
	m.Text = chat.BlurNumbers(m.Text)
	minute := millis(m.Time) / 60000
	if m.Text != "" {
		if err := tx.exec(ctx, mark, m.Group, chat.TextFingerprint(m.Text), minute, Anyone); err != nil {
			return err
		}
	}
	// The other fingerprint says too little to identify a message by itself, so it is stored with the sender.
	fingerprint := chat.Fingerprint(m.Kind, m.Text)
	if m.FromBot() || fingerprint == chat.TextFingerprint(m.Text) {
		return nil
	}
	return tx.exec(ctx, mark, m.Group, fingerprint, minute, m.Sender.ID)
}

// WasErased reports whether a message like this one, of about its time, has been erased.
func (r Reader) WasErased(ctx context.Context, m Message) (bool, error) {
	blurred := m
	blurred.Text = chat.BlurNumbers(m.Text)
	erased, err := r.hasErasedFingerprint(ctx, blurred)
	if err != nil {
		return false, err
	}
	if erased || blurred.Text == m.Text {
		return erased, nil
	}
	// Format 1 stored the fingerprint of the text without blurring it, and that can't be converted.
	return r.hasErasedFingerprint(ctx, m)
}

func (r Reader) hasErasedFingerprint(ctx context.Context, m Message) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT EXISTS (SELECT 1 FROM erased_digests
			WHERE group_id = $1 AND digest IN ($2, $3) AND minute BETWEEN $4 - 1 AND $4 + 1
				AND (digest = $2 AND member_id = 0 OR digest = $3 AND member_id = $5))`,
		m.Group, chat.TextFingerprint(m.Text), chat.Fingerprint(m.Kind, m.Text), millis(m.Time)/60000, m.Sender.ID)
}
