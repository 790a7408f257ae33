package watest

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"go.mau.fi/libsignal/groups"
	"go.mau.fi/libsignal/protocol"
	"go.mau.fi/libsignal/session"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types"
	"google.golang.org/protobuf/proto"
)

// peer is one member's end of the encryption with the linked device.
type peer struct {
	member  *Member
	link    *link
	store   *store.Device
	builder *session.Builder
	cipher  *session.Cipher
	// keyShared holds the groups whose sender key the client was given.
	keyShared map[types.JID]bool
	// unread are ciphertexts of messages that another member decrypted. They
	// wait until this session is next used, which in a large group is rare.
	unread []node
}

func (l *link) peer(m *Member) *peer {
	if l.peers[m] == nil {
		state, client := newSignalStore(m), l.lid.SignalAddress()
		builder := session.NewBuilderFromSignal(state, client, store.SignalProtobufSerializer)
		l.peers[m] = &peer{
			member: m, link: l, store: state, builder: builder,
			cipher: session.NewCipher(builder, client), keyShared: map[types.JID]bool{},
		}
	}
	return l.peers[m]
}

func (p *peer) startSession() {
	p.catchUp()
	if err := p.builder.ProcessBundle(context.Background(), p.link.takeBundle()); err != nil {
		p.link.server.fail(fmt.Errorf("start a session with the client: %w", err))
	}
}

func (p *peer) catchUp() {
	for _, enc := range p.unread {
		// Only the ratchet's position matters, and a later message sets that too.
		_, _ = p.open(enc)
	}
	p.unread = nil
}

// encrypt returns message as a pairwise enc element.
func (p *peer) encrypt(message *waE2E.Message) node {
	ctx := context.Background()
	p.catchUp()
	if !must(p.store.ContainsSession(ctx, p.link.lid.SignalAddress())) {
		p.startSession()
	}
	sealed := must(p.cipher.Encrypt(ctx, pad(message)))
	if sealed.Type() == protocol.PREKEY_TYPE {
		return encElement("pkmsg", sealed.Serialize())
	}
	return encElement("msg", sealed.Serialize())
}

// senderKey returns what the client needs to read the member's next messages in group.
func (p *peer) senderKey(group types.JID) *waE2E.SenderKeyDistributionMessage {
	builder := groups.NewGroupSessionBuilder(p.store, store.SignalProtobufSerializer)
	distribution := must(builder.Create(context.Background(), senderKeyName(group, p.member.signalJID())))
	p.keyShared[group] = true
	return &waE2E.SenderKeyDistributionMessage{
		GroupID:                             new(group.String()),
		AxolotlSenderKeyDistributionMessage: distribution.Serialize(),
	}
}

// encryptForGroup returns the enc elements of a group message: the content,
// after the sender key if this is the member's first.
func (p *peer) encryptForGroup(group types.JID, message *waE2E.Message) []node {
	var parts []node
	if !p.keyShared[group] {
		parts = append(parts, p.encrypt(&waE2E.Message{SenderKeyDistributionMessage: p.senderKey(group)}))
	}
	builder := groups.NewGroupSessionBuilder(p.store, store.SignalProtobufSerializer)
	cipher := groups.NewGroupCipher(builder, senderKeyName(group, p.member.signalJID()), p.store)
	sealed := must(cipher.Encrypt(context.Background(), pad(message)))
	return append(parts, encElement("skmsg", sealed.SignedSerialize()))
}

// decrypt reads a pairwise enc element.
func (p *peer) decrypt(enc node) (*waE2E.Message, error) {
	p.catchUp()
	padded, err := p.open(enc)
	if err != nil {
		return nil, fmt.Errorf("decrypt as %s: %w", p.member.name, err)
	}
	return unpad(padded)
}

func (p *peer) open(enc node) ([]byte, error) {
	formats := store.SignalProtobufSerializer
	if textAttr(enc, "type") == "pkmsg" {
		sealed, err := protocol.NewPreKeySignalMessageFromBytes(
			bytesAt(enc), formats.PreKeySignalMessage, formats.SignalMessage)
		if err != nil {
			return nil, err
		}
		return p.cipher.DecryptMessage(context.Background(), sealed)
	}
	sealed, err := protocol.NewSignalMessageFromBytes(bytesAt(enc), formats.SignalMessage)
	if err != nil {
		return nil, err
	}
	return p.cipher.Decrypt(context.Background(), sealed)
}

// decryptFromGroup reads a group enc element. The client sends its current
// sender key with every message, so nothing is kept between them.
func (p *peer) decryptFromGroup(
	group types.JID, key *waE2E.SenderKeyDistributionMessage, enc node,
) (*waE2E.Message, error) {
	ctx := context.Background()
	formats := store.SignalProtobufSerializer
	state := newSignalStore(p.member)
	name := senderKeyName(group, p.link.lid)
	builder := groups.NewGroupSessionBuilder(state, formats)

	distribution, err := protocol.NewSenderKeyDistributionMessageFromBytes(
		key.GetAxolotlSenderKeyDistributionMessage(), formats.SenderKeyDistributionMessage)
	if err != nil {
		return nil, fmt.Errorf("parse sender key: %w", err)
	}
	if err := builder.Process(ctx, name, distribution); err != nil {
		return nil, fmt.Errorf("take sender key: %w", err)
	}
	sealed, err := protocol.NewSenderKeyMessageFromBytes(bytesAt(enc), formats.SenderKeyMessage)
	if err != nil {
		return nil, fmt.Errorf("parse group message: %w", err)
	}
	padded, err := groups.NewGroupCipher(builder, name, state).Decrypt(ctx, sealed)
	if err != nil {
		return nil, fmt.Errorf("decrypt group message: %w", err)
	}
	return unpad(padded)
}

func senderKeyName(group, sender types.JID) *protocol.SenderKeyName {
	return protocol.NewSenderKeyName(group.String(), sender.SignalAddress())
}

func encElement(kind string, ciphertext []byte) node {
	return node{Tag: "enc", Attrs: attrs{"v": "2", "type": kind}, Content: ciphertext}
}

func pad(message *waE2E.Message) []byte {
	const padding = 7
	return append(encode(message), bytes.Repeat([]byte{padding}, padding)...)
}

func unpad(padded []byte) (*waE2E.Message, error) {
	if len(padded) == 0 || int(padded[len(padded)-1]) > len(padded) {
		return nil, errors.New("bad padding")
	}
	message := &waE2E.Message{}
	return message, proto.Unmarshal(padded[:len(padded)-int(padded[len(padded)-1])], message)
}
