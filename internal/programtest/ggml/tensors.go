package main

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
)

const (
	fullPrecision = 0
	halfPrecision = 1
)

// tensor is an entry in the header of a safetensors file.
type tensor struct {
	Type    string `json:"dtype"`
	Shape   []int  `json:"shape"`
	Offsets [2]int `json:"data_offsets"`
}

func (m *model) tensors(file []byte) error {
	start := 8 + binary.LittleEndian.Uint64(file)
	var header map[string]tensor
	if err := json.Unmarshal(file[8:start], &header); err != nil {
		return fmt.Errorf("read the list of tensors: %w", err)
	}
	rename := strings.NewReplacer(
		"model.encoder.layer_norm", "encoder.ln_post", "model.decoder.layer_norm", "decoder.ln", "model.", "",
		"embed_positions.weight", "positional_embedding", "embed_tokens", "token_embedding", "layers", "blocks",
		"self_attn_layer_norm", "attn_ln", "encoder_attn_layer_norm", "cross_attn_ln", "final_layer_norm", "mlp_ln",
		"self_attn", "attn", "encoder_attn", "cross_attn", "fc1", "mlp.0", "fc2", "mlp.2",
		"q_proj", "query", "k_proj", "key", "v_proj", "value", "out_proj", "out",
	)
	for _, name := range slices.Sorted(maps.Keys(header)) {
		t := header[name]
		if !strings.HasPrefix(name, "model.") {
			continue
		}
		if t.Type != "F32" {
			return fmt.Errorf("%s is %s, and only F32 is read", name, t.Type)
		}
		m.tensor(rename.Replace(name), t.Shape, file[start:][t.Offsets[0]:t.Offsets[1]])
	}
	return nil
}

func (m *model) tensor(name string, shape []int, data []byte) {
	precision := halfPrecision
	if len(shape) == 1 || strings.HasSuffix(name, "positional_embedding") {
		precision = fullPrecision
	}
	if len(shape) == 1 && strings.HasPrefix(name, "encoder.conv") {
		shape = append(shape, 1)
	}
	slices.Reverse(shape)
	m.numbers(len(shape), len(name), precision)
	m.numbers(shape...)
	m.WriteString(name)
	if precision == fullPrecision {
		m.Write(data)
		return
	}
	for value := range slices.Chunk(data, 4) {
		m.Write(binary.LittleEndian.AppendUint16(m.AvailableBuffer(), half(binary.LittleEndian.Uint32(value))))
	}
}

// half needs no rounding and no check for overflow, because Whisper was trained in half precision.
func half(bits uint32) uint16 {
	// Scaling moves the exponent from one format's bias to the other's, subnormal numbers included.
	scaled := math.Float32bits(math.Float32frombits(bits&^(1<<31)) * 0x1p-112)
	return uint16(bits>>31<<15 | scaled>>13)
}
