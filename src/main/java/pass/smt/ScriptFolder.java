package pass.smt;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import pass.model.GaveUpException;

/** Saves scripts as numbered files. None is overwritten, so that checks can share a folder. */
final class ScriptFolder {
    private final Path folder;
    private int lastNumber;

    ScriptFolder(Path folder) {
        this.folder = folder;
    }

    void save(Script script) {
        try {
            Files.createDirectories(folder);
            String text = script.toString();
            boolean isSaved = false;
            while (!isSaved) {
                isSaved = create(folder.resolve(String.format(Locale.ROOT, "query-%06d.smt2", ++lastNumber)), text);
            }
        } catch (IOException e) {
            throw new GaveUpException("cannot write the solver's queries to " + folder + " (" + e + ")");
        }
    }

    private static boolean create(Path file, String text) throws IOException {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
            return true;
        } catch (FileAlreadyExistsException taken) {
            return false;
        }
    }
}
