package pass.game;

import java.util.Arrays;

/** A list of longs that grows without copying, and past 2^31 entries. */
public final class LongPages {
    private static final int PAGE_BITS = 20;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    /** Replaced rather than changed, because prefixes share it. */
    private long[][] pages;

    private long[] last;
    private int usedOfLast;
    private long size;

    public LongPages() {
        this(new long[][] {new long[64]}, 0);
    }

    private LongPages(long[][] pages, long size) {
        this.pages = pages;
        this.last = pages[pages.length - 1];
        this.size = size;
    }

    /** The first entries, for reading only. Another thread may read them while this list grows. */
    public LongPages prefix(long length) {
        return new LongPages(pages, length);
    }

    public long size() {
        return size;
    }

    public long get(long index) {
        return pages[(int) (index >>> PAGE_BITS)][(int) index & (PAGE_SIZE - 1)];
    }

    public void add(long value) {
        if (usedOfLast == last.length) {
            grow();
        }
        last[usedOfLast++] = value;
        size++;
    }

    /** Appends the first {@code count} values. */
    public void addAll(long[] values, int count) {
        for (int done = 0; done < count; ) {
            if (usedOfLast == last.length) {
                grow();
            }
            int length = Math.min(count - done, last.length - usedOfLast);
            System.arraycopy(values, done, last, usedOfLast, length);
            usedOfLast += length;
            size += length;
            done += length;
        }
    }

    private void grow() {
        if (last.length < PAGE_SIZE) {
            // Only the first page starts small.
            pages = new long[][] {Arrays.copyOf(last, 4 * last.length)};
        } else {
            long[][] more = Arrays.copyOf(pages, pages.length + 1);
            more[pages.length] = new long[PAGE_SIZE];
            pages = more;
            usedOfLast = 0;
        }
        last = pages[pages.length - 1];
    }
}
