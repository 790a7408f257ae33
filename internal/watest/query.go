package watest

import (
	"fmt"
	"net/http"

	"go.mau.fi/whatsmeow/types"
)

func (c *conn) handleQuery(iq node) error {
	if kind := textAttr(iq, "type"); kind == "result" || kind == "error" {
		if c.pairing != nil && textAttr(iq, "id") == c.pairing.requestID {
			return c.finishPairing(iq)
		}
		return nil
	}
	var request node
	if children := iq.GetChildren(); len(children) > 0 {
		request = children[0]
	}
	topic := textAttr(iq, "xmlns") + "/" + request.Tag
	switch {
	case topic == "w:p/":
		c.reply(iq)
		return nil
	case c.pairing != nil:
		return c.answerUnpaired(topic, iq, request)
	case c.link != nil:
		return c.answerLinked(topic, iq, request)
	}
	c.refuse(iq, http.StatusUnauthorized)
	return nil
}

func (c *conn) answerUnpaired(topic string, iq, request node) error {
	switch topic {
	case "md/link_code_companion_reg":
		return c.answerLinkCode(iq, request)
	case "md/ref":
		c.reply(iq, leaf("ref", []byte(c.pairing.refs[0])))
	case "md/passkey_prologue":
		c.reply(iq)
		return c.acceptAssertion(request)
	case "md/companion_nonce":
		c.reply(iq)
	case "md/encrypted_pairing_request":
		c.reply(iq)
		return c.openPairingRequest(request)
	default:
		return c.refuseUnknown(iq)
	}
	return nil
}

func (c *conn) answerLinked(topic string, iq, request node) error {
	s := c.server
	switch topic {
	case "encrypt/count":
		c.reply(iq, element("count", attrs{"value": c.link.preKeyCount()}))
	case "encrypt/registration":
		c.link.addPreKeys(iq.GetChildByTag("list"))
		c.reply(iq)
	case "encrypt/key":
		c.reply(iq, s.describeUsers(request, (*Member).keyBundle))
	case "usync/usync":
		query := request.GetChildByTag("query")
		_, wantsLID := query.GetOptionalChildByTag("lid")
		c.reply(iq, element("usync", nil, s.describeUsers(request.GetChildByTag("list"), func(m *Member) []node {
			if wantsLID {
				return append(m.deviceList(), element("lid", attrs{"val": m.LID()}))
			}
			return m.deviceList()
		})))
	case "passive/active":
		c.reply(iq)
		c.goOnline()
	case "w:g2/query":
		c.answerGroupQuery(iq)
	case "w:g2/participating":
		c.answerGroupList(iq)
	case "w:m/media_conn":
		c.reply(iq, element("media_conn", attrs{"auth": "stand-in", "ttl": 3600, "auth_ttl": 3600, "max_buckets": 1},
			element("host", attrs{"hostname": mediaHost})))
	case "privacy/tokens":
		c.reply(iq)
	case "privacy/privacy":
		c.reply(iq, element("privacy", nil, element("category", attrs{"name": "readreceipts", "value": "all"})))
	case "md/remove-companion-device":
		c.reply(iq)
		c.goOffline()
		s.link = nil
	default:
		return c.refuseUnknown(iq)
	}
	return nil
}

// describeUsers answers a list of users, leaving out those who have no account.
func (s *Server) describeUsers(list node, describe func(*Member) []node) node {
	var users []node
	for _, user := range list.GetChildren() {
		jid := jidAttr(user, "jid")
		if m := s.members[jid.User]; m != nil {
			users = append(users, element("user", attrs{"jid": jid}, describe(m)...))
		}
	}
	return element("list", nil, users...)
}

func (c *conn) reply(iq node, children ...node) {
	c.send(element("iq", attrs{"from": types.ServerJID, "id": iq.Attrs["id"], "type": "result"}, children...))
}

// refuse answers with an error. Codes mean what they do in HTTP.
func (c *conn) refuse(iq node, code int) {
	names := map[int]string{
		http.StatusUnauthorized:    "not-authorized",
		http.StatusForbidden:       "forbidden",
		http.StatusNotFound:        "item-not-found",
		http.StatusNotImplemented:  "feature-not-implemented",
		http.StatusTooManyRequests: "rate-overlimit",
	}
	c.send(element("iq", attrs{"from": types.ServerJID, "id": iq.Attrs["id"], "type": "error"},
		element("error", attrs{"code": code, "text": names[code]})))
}

// refuseUnknown answers at once, since silence would cost the client 75 seconds.
func (c *conn) refuseUnknown(iq node) error {
	c.refuse(iq, http.StatusNotImplemented)
	return fmt.Errorf("unknown query %s", &iq)
}
