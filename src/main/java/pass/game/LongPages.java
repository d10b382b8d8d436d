package pass.game;

import java.util.Arrays;

/** A list of longs that grows without copying, and past 2^31 entries. */
public final class LongPages {
    private static final int PAGE_BITS = 20;
    private static final int PAGE_SIZE = 1 << PAGE_BITS;

    private long[][] pages = {new long[64]};
    private long size;

    public long size() {
        return size;
    }

    public long get(long index) {
        return pages[(int) (index >>> PAGE_BITS)][(int) index & (PAGE_SIZE - 1)];
    }

    public void add(long value) {
        int page = (int) (size >>> PAGE_BITS);
        int offset = (int) size & (PAGE_SIZE - 1);
        if (page == pages.length) {
            pages = Arrays.copyOf(pages, page + 1);
            pages[page] = new long[PAGE_SIZE];
        } else if (offset == pages[page].length) {
            // Only the first page starts small.
            pages[page] = Arrays.copyOf(pages[page], 4 * offset);
        }
        pages[page][offset] = value;
        size++;
    }
}
