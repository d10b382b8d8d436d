package pass.smt;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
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

    void create() {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw cannotWrite(e);
        }
    }

    void save(Script script) {
        create();
        String text = script.toString();
        while (true) {
            try {
                Path file = folder.resolve(String.format(Locale.ROOT, "query-%06d.smt2", ++lastNumber));
                Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
                return;
            } catch (FileAlreadyExistsException taken) {
                // On to the next number.
            } catch (IOException e) {
                throw cannotWrite(e);
            }
        }
    }

    private GaveUpException cannotWrite(IOException cause) {
        String why = cause instanceof FileAlreadyExistsException
                ? "it is not a folder"
                : cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new GaveUpException("cannot write the solver's queries to " + folder + ": " + why);
    }
}
