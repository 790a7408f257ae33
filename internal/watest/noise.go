package watest

import (
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"io"
	"time"

	"go.mau.fi/libsignal/ecc"
	"go.mau.fi/whatsmeow/proto/waCert"
	"go.mau.fi/whatsmeow/proto/waWa6"
	"go.mau.fi/whatsmeow/socket"
	"go.mau.fi/whatsmeow/util/gcmutil"
	"go.mau.fi/whatsmeow/util/hkdfutil"
	"go.mau.fi/whatsmeow/util/keys"
	"golang.org/x/crypto/curve25519"
	"google.golang.org/protobuf/proto"
)

// rootKey comes from a fixed seed because the library trusts one root per process.
func rootKey() *keys.KeyPair {
	private := sha256.Sum256([]byte("beckon stand-in root"))
	private[0] &= 248
	private[31] = private[31]&127 | 64
	return keys.NewKeyPairFromPrivateKey(private)
}

func sign(key *keys.KeyPair, message []byte) []byte {
	signature := ecc.CalculateSignature(ecc.NewDjbECPrivateKey(*key.Priv), message)
	return signature[:]
}

// certify returns the certificate chain from the root to a server's static key.
func certify(static *keys.KeyPair) []byte {
	issue := func(issuer, subject *keys.KeyPair, serial uint32) *waCert.CertChain_NoiseCertificate {
		details := encode(&waCert.CertChain_NoiseCertificate_Details{
			Serial:       new(serial),
			IssuerSerial: new(serial - 1),
			Key:          subject.Pub[:],
			NotBefore:    new(uint64(0)),
			NotAfter:     new(uint64(time.Now().AddDate(1, 0, 0).Unix())),
		})
		return &waCert.CertChain_NoiseCertificate{Details: details, Signature: sign(issuer, details)}
	}
	intermediate := keys.NewKeyPair()
	return encode(&waCert.CertChain{
		Intermediate: issue(rootKey(), intermediate, 1),
		Leaf:         issue(intermediate, static, 2),
	})
}

func readFrame(r io.Reader) ([]byte, error) {
	var size [4]byte
	if _, err := io.ReadFull(r, size[1:]); err != nil {
		return nil, err
	}
	body := make([]byte, binary.BigEndian.Uint32(size[:]))
	_, err := io.ReadFull(r, body)
	return body, err
}

// writeFrame makes one write, so that a frame is one websocket message.
func writeFrame(w io.Writer, body []byte) error {
	size := binary.BigEndian.AppendUint32(nil, uint32(len(body)))
	_, err := w.Write(append(size[1:], body...))
	return err
}

// cipherState is a Noise key with its message counter.
type cipherState struct {
	aead    cipher.AEAD
	counter uint64
}

func newCipherState(key []byte) *cipherState { return &cipherState{aead: must(gcmutil.Prepare(key))} }

func (c *cipherState) nonce() []byte {
	nonce := binary.BigEndian.AppendUint64(make([]byte, 4, 12), c.counter)
	c.counter++
	return nonce
}

func (c *cipherState) seal(plaintext, extra []byte) []byte {
	return c.aead.Seal(nil, c.nonce(), plaintext, extra)
}

func (c *cipherState) open(ciphertext, extra []byte) ([]byte, error) {
	return c.aead.Open(nil, c.nonce(), ciphertext, extra)
}

// transcript is the responder's side of Noise XX. The library's own
// implementation knows only the initiator's.
type transcript struct {
	hash, chain []byte
	key         *cipherState
}

func (t *transcript) mixHash(data []byte) {
	sum := sha256.Sum256(append(t.hash, data...))
	t.hash = sum[:]
}

func (t *transcript) mixSecret(own *keys.KeyPair, theirs []byte) error {
	secret, err := curve25519.X25519(own.Priv[:], theirs)
	if err != nil {
		return err
	}
	expanded := hkdfutil.SHA256(secret, t.chain, nil, 64)
	t.chain, t.key = expanded[:32], newCipherState(expanded[32:])
	return nil
}

func (t *transcript) encrypt(plaintext []byte) []byte {
	ciphertext := t.key.seal(plaintext, t.hash)
	t.mixHash(ciphertext)
	return ciphertext
}

func (t *transcript) decrypt(ciphertext []byte) ([]byte, error) {
	defer t.mixHash(ciphertext)
	return t.key.open(ciphertext, t.hash)
}

// greeting is the outcome of a handshake.
type greeting struct {
	in, out  *cipherState
	noiseKey []byte
	payload  *waWa6.ClientPayload
}

func (s *Server) handshake(stream io.ReadWriter) (greeting, error) {
	prologue := make([]byte, 4)
	if _, err := io.ReadFull(stream, prologue); err != nil {
		return greeting{}, fmt.Errorf("read prologue: %w", err)
	}
	t := &transcript{hash: []byte(socket.NoiseStartPattern), chain: []byte(socket.NoiseStartPattern)}
	t.mixHash(prologue)
	ephemeral := keys.NewKeyPair()
	if err := s.answerHello(stream, t, ephemeral); err != nil {
		return greeting{}, fmt.Errorf("answer hello: %w", err)
	}
	return readFinish(stream, t, ephemeral)
}

func (s *Server) answerHello(stream io.ReadWriter, t *transcript, ephemeral *keys.KeyPair) error {
	hello, err := readHandshake(stream)
	if err != nil {
		return err
	}
	theirs := hello.GetClientHello().GetEphemeral()
	t.mixHash(theirs)
	t.mixHash(ephemeral.Pub[:])
	if err := t.mixSecret(ephemeral, theirs); err != nil {
		return err
	}
	static := t.encrypt(s.static.Pub[:])
	if err := t.mixSecret(s.static, theirs); err != nil {
		return err
	}
	return writeFrame(stream, encode(&waWa6.HandshakeMessage{ServerHello: &waWa6.HandshakeMessage_ServerHello{
		Ephemeral: ephemeral.Pub[:], Static: static, Payload: t.encrypt(s.certificate),
	}}))
}

func readFinish(stream io.Reader, t *transcript, ephemeral *keys.KeyPair) (greeting, error) {
	finish, err := readHandshake(stream)
	if err != nil {
		return greeting{}, fmt.Errorf("read finish: %w", err)
	}
	noiseKey, err := t.decrypt(finish.GetClientFinish().GetStatic())
	if err != nil {
		return greeting{}, fmt.Errorf("decrypt static key: %w", err)
	}
	if err := t.mixSecret(ephemeral, noiseKey); err != nil {
		return greeting{}, fmt.Errorf("mix static key: %w", err)
	}
	payload, err := t.decrypt(finish.GetClientFinish().GetPayload())
	if err != nil {
		return greeting{}, fmt.Errorf("decrypt payload: %w", err)
	}
	split := hkdfutil.SHA256(nil, t.chain, nil, 64)
	g := greeting{
		in:       newCipherState(split[:32]),
		out:      newCipherState(split[32:]),
		noiseKey: noiseKey,
		payload:  &waWa6.ClientPayload{},
	}
	return g, proto.Unmarshal(payload, g.payload)
}

func readHandshake(stream io.Reader) (*waWa6.HandshakeMessage, error) {
	frame, err := readFrame(stream)
	if err != nil {
		return nil, err
	}
	message := &waWa6.HandshakeMessage{}
	return message, proto.Unmarshal(frame, message)
}
