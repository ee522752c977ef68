package duipai;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A class file's constant pool (JVM specification, 4.4), which names all that the class uses. */
final class ClassFile {
    private static final int UTF8 = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, INTERFACE_METHOD = 11;
    /** The bytes that follow each tag; 0 where that is not fixed, or there is no such tag. */
    private static final int[] SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final int POOL_COUNT_AT = 8;

    /** A field or method that the class refers to. */
    static final class Member {
        String owner, name, descriptor;
    }

    private final byte[] bytes;
    /** Where each entry's tag is, then where the pool ends. The unused entry after a long or double is empty. */
    private final int[] starts;
    private final String[] texts;

    ClassFile(File path) throws IOException, Refusal {
        try (RandomAccessFile file = new RandomAccessFile(path, "r")) {
            bytes = new byte[(int) file.length()];
            file.readFully(bytes);
        }
        texts = new String[word(POOL_COUNT_AT)];
        starts = new int[texts.length + 1];
        int at = POOL_COUNT_AT + 2;
        for (int i = 1; i < texts.length; i++) {
            starts[i] = at;
            int tag = bytes[at++];
            if (tag == UTF8) {
                texts[i] = new DataInputStream(new ByteArrayInputStream(bytes, at, bytes.length)).readUTF();
                at += 2 + word(at);
            } else if (tag >= SIZES.length || SIZES[tag] == 0) {
                throw new Refusal("its class files are of an unknown kind");
            } else {
                at += SIZES[tag];
            }
            if (tag == LONG || tag == DOUBLE) {
                starts[++i] = at;
            }
        }
        starts[texts.length] = at;
    }

    private int word(int at) {
        return ByteBuffer.wrap(bytes).getChar(at);
    }

    /** Returns null if the entry is no member. */
    private Member member(int index) {
        int at = starts[index];
        if (at == starts[index + 1] || bytes[at] < FIELD || bytes[at] > INTERFACE_METHOD) {
            return null;
        }
        int nameAndType = starts[word(at + 3)];
        Member member = new Member();
        member.owner = texts[word(starts[word(at + 1)] + 1)];
        member.name = texts[word(nameAndType + 1)];
        member.descriptor = texts[word(nameAndType + 3)];
        return member;
    }

    List<Member> members() {
        List<Member> members = new ArrayList<>();
        for (int i = 1; i < texts.length; i++) {
            Member member = member(i);
            if (member != null) {
                members.add(member);
            }
        }
        return members;
    }

    /** Reports whether any name or string constant begins so. */
    boolean hasText(String prefix) {
        for (String text : texts) {
            if (text != null && text.startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }

    /** Returns the class with StandInSystem and StandInRuntime in place of what they stand for. Its code is untouched. */
    byte[] withStandIns() throws IOException {
        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        int standInName = texts.length, standIn = standInName + 1;
        out.write(bytes, 0, POOL_COUNT_AT);
        out.writeShort(standIn + 1);
        for (int i = 1; i < texts.length; i++) {
            Member member = member(i);
            if (texts[i] != null) {
                out.write(UTF8);
                out.writeUTF(texts[i].equals(Rules.RUNTIME) ? "duipai/StandInRuntime"
                        : texts[i].replace("Ljava/lang/Runtime;", "Lduipai/StandInRuntime;"));
            } else if (member != null && Rules.hasStandIn(member)) {
                out.write(bytes[starts[i]]);
                out.writeShort(standIn);
                out.write(bytes, starts[i] + 3, 2);
            } else {
                out.write(bytes, starts[i], starts[i + 1] - starts[i]);
            }
        }
        out.write(UTF8);
        out.writeUTF("duipai/StandInSystem");
        out.write(CLASS);
        out.writeShort(standInName);
        out.write(bytes, starts[texts.length], bytes.length - starts[texts.length]);
        return result.toByteArray();
    }
}
