package pass.syntax;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import pass.model.InputException;
import pass.model.Player;
import pass.model.Span;
import pass.syntax.Node.Name;

/** Lowers the players of a game, and coalitions of them. */
final class Players {
    private Players() {}

    /** {@code modules} and {@code actions} are all that the model has. */
    static List<Player> lower(Document model, Lowering place, Set<String> modules, Set<String> actions) {
        boolean isGame =
                !model.modelTypes.isEmpty() && model.modelTypes.get(0).text().equals("smg");
        if (isGame && model.players.isEmpty()) {
            throw new InputException(
                    model.modelTypes.get(0).span(),
                    "the game has no player",
                    "hint: player NAME module, [action] endplayer");
        } else if (!isGame && !model.players.isEmpty()) {
            throw new InputException(
                    model.players.get(0).name().span(), "only a game has players", "hint: start the model with 'smg'");
        } else if (model.players.size() > Player.MOST) {
            throw Limits.tooLarge(
                    model.players.get(Player.MOST).name().span(), "there are more than " + Player.MOST + " players");
        }
        Map<String, Span> names = new HashMap<>();
        Map<String, Name> owners = new HashMap<>();
        List<Player> players = new ArrayList<>();
        for (Document.Player player : model.players) {
            Name name = player.name();
            Span other = names.putIfAbsent(name.text(), name.span());
            if (other != null) {
                throw Hints.duplicate("player", name.text(), name.span(), other);
            }
            players.add(new Player(
                    name.text(),
                    claim("module", members("module", player.modules(), modules, place), name, owners),
                    claim("action", members("action", player.actions(), actions, place), name, owners)));
        }
        return List.copyOf(players);
    }

    private static List<Name> members(String noun, List<Node.Indexed> items, Set<String> known, Lowering place) {
        List<Name> members = new ArrayList<>();
        for (Node.Indexed item : items) {
            for (String member : Families.named(noun, Families.fullName(item, place), known)) {
                members.add(new Name(member, item.name().span()));
            }
        }
        return members;
    }

    private static Set<String> claim(String noun, List<Name> items, Name player, Map<String, Name> owners) {
        Set<String> claimed = new HashSet<>();
        for (Name item : items) {
            String what = "the " + noun + " '" + item.text() + "'";
            Name owner = owners.putIfAbsent(what, player);
            if (owner != null) {
                throw new InputException(item.span(), what + " already belongs to '" + owner.text() + "'");
            }
            claimed.add(item.text());
        }
        return Set.copyOf(claimed);
    }

    /** The positions of the players outside a coalition, whose members go by name or by number from 1. */
    static Set<Integer> outside(List<Name> coalition, List<Player> players) {
        List<String> names = players.stream().map(Player::name).toList();
        Set<Integer> others = new HashSet<>();
        for (int player = 0; player < names.size(); player++) {
            others.add(player);
        }
        for (Name member : coalition) {
            String text = member.text();
            if (text.equals("*")) {
                return Set.of();
            } else if (names.contains(text)) {
                others.remove(names.indexOf(text));
            } else if (!Character.isDigit(text.charAt(0))) {
                throw Hints.unknown("player", text, member.span(), names);
            } else if (text.matches("0*[1-9][0-9]{0,8}") && Integer.parseInt(text) <= names.size()) {
                others.remove(Integer.parseInt(text) - 1);
            } else {
                throw new InputException(
                        member.span(), "there is no player " + text + ": they are numbered from 1 to " + names.size());
            }
        }
        return Set.copyOf(others);
    }
}
