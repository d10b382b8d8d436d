package pass.explain;

import java.util.Random;

/** Small two-player games with many ties and cycles, and a counter that nothing reads. */
final class RandomGames {
    private static final String[] PROPERTIES = {
        "Pmax=? [ F s=0 ]",
        "Pmin=? [ F s=0 ]",
        "Pmax=? [ G s!=1 ]",
        "Rmin=? [ F s<2 ]",
        "Rmax=? [ F s<2 ]",
        "P>=0.5 [ F s=0 ]"
    };

    private RandomGames() {}

    static String text(long seed) {
        Random random = new Random(seed * 7919);
        int states = 5 + random.nextInt(4);
        StringBuilder text = new StringBuilder("smg\nplayer one [a], [b] endplayer\nplayer two [c], [d] endplayer\n");
        text.append("module m\n s : [0.." + (states - 1) + "] init 2;\n n : int;\n");
        for (int state = 2; state < states; state++) {
            String actions = state == 3 || (state != 4 && random.nextBoolean()) ? "ab" : "cd";
            for (int move = 0, moves = 2 + random.nextInt(2); move < moves; move++) {
                String first = "(s'=" + (2 + random.nextInt(states - 2)) + ") & (n'=n+1)";
                String update = random.nextInt(3) == 0
                        ? first
                        : "1/2 : " + first + " + 1/3 : (s'=" + random.nextInt(states) + ") + 1/6 : (s'="
                                + random.nextInt(2) + ")";
                text.append(" [" + actions.charAt(move % 2) + "] s=" + state + " -> " + update + ";\n");
            }
        }
        text.append("endmodule\nrewards [a] true : 1; [c] true : 2; [d] s>3 : 1; endrewards\n");
        return text + "<<one>> " + PROPERTIES[random.nextInt(PROPERTIES.length)] + "\n";
    }
}
