package pass.smt;

import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import pass.model.Budget;

/** The solvers of one check, each started when it is first needed, and again when it is worn out. */
final class Solvers implements AutoCloseable {
    private final SmtOptions options;
    private final Budget budget;
    private final @Nullable ScriptFolder scripts;
    private final Map<Backend, Session> sessions = new EnumMap<>(Backend.class);

    Solvers(SmtOptions options, Budget budget) {
        this.options = options;
        this.budget = budget;
        Path folder = options.scriptFolder();
        scripts = folder == null ? null : new ScriptFolder(folder);
    }

    /** The query before must be closed. */
    Query open(Query.Purpose purpose, boolean isLinear) {
        Backend backend = isLinear ? options.interpolator().backend() : Backend.Z3;
        Session session = sessions.get(backend);
        if (session != null && session.isWornOut()) {
            sessions.remove(backend);
            session.close();
        }
        session = sessions.computeIfAbsent(backend, wanted -> new Session(wanted, budget));
        return new Query(session, purpose, options.checksSorts(), scripts);
    }

    @Override
    public void close() {
        sessions.values().forEach(Session::close);
        sessions.clear();
    }
}
