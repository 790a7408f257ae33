package watest

import (
	"strconv"
	"time"

	waBinary "go.mau.fi/whatsmeow/binary"
	"go.mau.fi/whatsmeow/types"
	"google.golang.org/protobuf/proto"
)

type (
	node  = waBinary.Node
	attrs = waBinary.Attrs
)

func element(tag string, a attrs, children ...node) node {
	n := node{Tag: tag, Attrs: a}
	if len(children) > 0 {
		n.Content = children
	}
	return n
}

func leaf(tag string, content []byte) node { return node{Tag: tag, Content: content} }

// bytesAt returns the content at a path of tags below n, or nil.
func bytesAt(n node, path ...string) []byte {
	child, found := n.GetOptionalChildByTag(path...)
	if !found {
		return nil
	}
	content, _ := child.Content.([]byte)
	return content
}

func textAttr(n node, name string) string {
	value, _ := n.Attrs[name].(string)
	return value
}

func jidAttr(n node, name string) types.JID {
	value, _ := n.Attrs[name].(types.JID)
	return value
}

func (s *Server) stanzaID() string { return strconv.Itoa(s.nextSerial()) }

func (s *Server) notification(kind string, from types.JID, children ...node) node {
	attributes := attrs{"from": from, "id": s.stanzaID(), "type": kind, "t": time.Now().Unix()}
	return element("notification", attributes, children...)
}

func encode(m proto.Message) []byte { return must(proto.Marshal(m)) }

// must is for calls whose inputs this package made, where an error is its own bug.
func must[T any](value T, err error) T {
	if err != nil {
		panic("watest: " + err.Error())
	}
	return value
}
