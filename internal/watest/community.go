package watest

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waCommon"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/util/gcmutil"
	"go.mau.fi/whatsmeow/util/hkdfutil"
	"google.golang.org/protobuf/proto"
)

// notAnAdmin is the code with which the stand-in refuses a post where only admins may post.
const notAnAdmin = 420

// AdminsOnly lets only admins post. The stand-in holds the client to that, but not the members.
func AdminsOnly() GroupOption { return func(g *Group) { g.adminsOnly = true } }

// Announcements makes the group a community's announcement group: only admins post, and anyone comments.
func Announcements() GroupOption {
	return func(g *Group) {
		g.adminsOnly, g.announcements = true, true
		g.community = types.NewJID("9"+g.jid.User, types.GroupServer)
	}
}

// InCommunityOf makes the group one of the community that has this announcement group.
func InCommunityOf(announcements *Group) GroupOption {
	return func(g *Group) { g.community = announcements.community }
}

// LinkTo adds the group to the community that has this announcement group. The client is told in the group itself,
// in the community or in the announcement group, for the types parent, sub and sibling.
func (g *Group) LinkTo(announcements *Group, toldAs types.GroupLinkChangeType) *Receipt {
	return locked(g.server, func() *Receipt {
		g.community = announcements.community
		return g.announceLink("link", announcements, toldAs)
	})
}

// UnlinkFrom takes the group out of the community that has this announcement group, if it is still in that one. The
// client is told as by LinkTo.
func (g *Group) UnlinkFrom(announcements *Group, toldAs types.GroupLinkChangeType) *Receipt {
	return locked(g.server, func() *Receipt {
		if g.community == announcements.community {
			g.community = types.EmptyJID
		}
		return g.announceLink("unlink", announcements, toldAs)
	})
}

func (g *Group) announceLink(tag string, announcements *Group, toldAs types.GroupLinkChangeType) *Receipt {
	toldIn, named := g.jid, announcements.community
	switch toldAs {
	case types.GroupLinkChangeTypeParent:
	case types.GroupLinkChangeTypeSub:
		toldIn, named = announcements.community, g.jid
	case types.GroupLinkChangeTypeSibling:
		toldIn, named = announcements.jid, g.jid
	}
	details := attrs{tag + "_type": string(toldAs)}
	if tag == "unlink" {
		details["unlink_reason"] = string(types.GroupUnlinkReasonDefault)
	}
	s := g.server
	receipt := &Receipt{server: s, what: "the " + tag + " notification"}
	if s.link != nil {
		change := element(tag, details, element("group", attrs{"jid": named}))
		s.link.deliver(s.notification("w:gp2", toldIn, change), receipt)
	}
	return receipt
}

// SetAdminsOnly changes whether only admins may post.
func (g *Group) SetAdminsOnly(adminsOnly bool) *Receipt {
	return locked(g.server, func() *Receipt {
		g.adminsOnly = adminsOnly
		tag := "not_announcement"
		if adminsOnly {
			tag = "announcement"
		}
		return g.announce(element(tag, attrs{"v_id": time.Now().UnixMicro()}))
	})
}

// CommentsOn writes text under an announcement, sealed with that announcement's secret.
func (m *Member) CommentsOn(announcement Target, text string, options ...SendOption) *Sent {
	m.server.tb.Helper()
	e := announcement.envelope()
	payload, iv := e.sealUnderSecret(m, whatsmeow.EncSecretComment, extendedText(text, m.context(e.Chat)), nil)
	return m.Send(e.Chat, &waE2E.Message{EncCommentMessage: &waE2E.EncCommentMessage{
		TargetMessageKey: e.keyFor(m), EncPayload: payload, EncIV: iv,
	}}, options...)
}

// barsAccount reports whether the group refuses this post from the account.
func (g *Group) barsAccount(post *Post) bool {
	return g.adminsOnly && !g.admins[g.server.phone] && !post.Sealed
}

// unseal replaces a comment or a sealed reaction with its content, as a member's app does.
func (p *Post) unseal(stanza node) error {
	if comment := p.Message.GetEncCommentMessage(); comment != nil {
		return p.unsealComment(comment, stanza)
	}
	sealed := p.Message.GetEncReactionMessage()
	if sealed == nil {
		return nil
	}
	var reaction waE2E.ReactionMessage
	if _, err := p.openUnderSecret(sealed, whatsmeow.EncSecretReaction, &reaction); err != nil {
		return fmt.Errorf("open the reaction: %w", err)
	}
	reaction.Key = sealed.GetTargetMessageKey()
	p.Message, p.Sealed = &waE2E.Message{ReactionMessage: &reaction}, true
	return nil
}

func (p *Post) unsealComment(sealed *waE2E.EncCommentMessage, stanza node) error {
	var content waE2E.Message
	announcement, err := p.openUnderSecret(sealed, whatsmeow.EncSecretComment, &content)
	if err != nil {
		return fmt.Errorf("open the comment: %w", err)
	}
	meta := stanza.GetChildByTag("meta")
	threaded := textAttr(meta, "thread_msg_id") == announcement.ID &&
		jidAttr(meta, "thread_msg_sender_jid") == announcement.Sender.lid
	// The library's answer to a retry receipt has no meta element.
	if !threaded && p.RetryFor == nil {
		return errors.New("the comment's stanza doesn't name the announcement and its author's LID")
	}
	content.MessageContextInfo = p.Message.MessageContextInfo
	p.Message, p.Sealed, p.Under = &content, true, announcement.ID
	return nil
}

// sealedMessage is what comments and sealed reactions share.
type sealedMessage interface {
	GetTargetMessageKey() *waCommon.MessageKey
	GetEncIV() []byte
	GetEncPayload() []byte
}

// openUnderSecret decrypts into content, and returns the message whose secret it used.
func (p *Post) openUnderSecret(sealed sealedMessage, use whatsmeow.MsgSecretType, content proto.Message) (
	*Envelope, error,
) {
	key := sealed.GetTargetMessageKey()
	target := p.Chat.log().said[key.GetID()]
	if target == nil {
		return nil, errors.New("it names no message of this chat")
	}
	if key.GetFromMe() != (target.Sender == p.Sender) {
		return nil, errors.New("its key is wrong about whether the account wrote the target")
	}
	author := cmp.Or(key.GetParticipant(), p.Chat.Address(p.Sender).String())
	info := target.ID + author + p.Sender.lid.String() + string(use)
	secret := hkdfutil.SHA256(target.Secret(), nil, []byte(info), 32)
	plaintext, err := gcmutil.Decrypt(secret, sealed.GetEncIV(), sealed.GetEncPayload(), nil)
	if err != nil {
		return nil, err
	}
	return target, proto.Unmarshal(plaintext, content)
}

func (g *Group) communityElements() []node {
	var elements []node
	if g.adminsOnly {
		elements = append(elements, element("announcement", nil))
	}
	if g.announcements {
		elements = append(elements, element("default_sub_group", nil))
	}
	if !g.community.IsEmpty() {
		elements = append(elements, element("linked_parent", attrs{"jid": g.community}))
	}
	return elements
}
