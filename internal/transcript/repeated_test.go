package transcript_test

import (
	"testing"

	"beckon/internal/store"
	"beckon/internal/transcript"
)

func TestEchoesInOtherScripts(t *testing.T) {
	for _, c := range []struct {
		message, reply string
		echoed         bool
	}{
		{"המפתח נמצא מתחת לשטיח", "דנה אמרה שהמפתח נמצא מתחת לשטיח.", true},
		{"והמפתח נמצא מתחת לשטיח", "הַמַּפְתֵּחַ נמצא מתחת לשטיח", true},
		{"הקוד 7731", "תשתמשו ב7731", true},
		{"Yossi Mizrahi", "תתקשרו לYossi Mizrahi", true},
		{"המפתח נמצא מתחת לשטיח", "המפתח לא נמצא, אולי מתחת לעציץ", false},
		{"المفتاح تحت السجادة الحمراء", "قالت دانا والمفتاح تحت السجادة الحمراء", true},
		{"钥匙在门口的垫子下面", "小李说钥匙在门口的垫子下面呢。", true},
		{"我昨天把钥匙放在垫子下面了", "她把钥匙放在垫子下面。", true},
		{"密码是7731", "请输入7731即可", true},
		{"钥匙在门口的垫子下面", "我们在门口见面吧", false},
		{"好的", "好的，明天见", false},
		{"鍵はマットの下にあります", "ダナさんは鍵はマットの下にありますと言いました", true},
		{"กุญแจอยู่ใต้พรมหน้าบ้าน", "ดานาบอกว่ากุญแจอยู่ใต้พรมหน้าบ้านครับ", true},
		{"열쇠는 매트 아래에 있다", "다나가 열쇠는 매트 아래에 있다고 했어요", true},
		{"चाबी दरी के नीचे है", "दाना ने कहा कि चाबी दरी के नीचे है।", true},
		{"मेरी किताब कहाँ रखी है", "मेरा कुतुब कहीं रखा हो", false},
		{"cafe\u0301 by the river", "The café by the river.", true},
	} {
		got := transcript.Repeated(c.reply, []store.Message{{Text: c.message}})
		if (len(got) == 1) != c.echoed {
			t.Errorf("%q in %q: echoed is %v, want %v", c.message, c.reply, len(got) == 1, c.echoed)
		}
	}
}
