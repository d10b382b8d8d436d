package pass.smt;

import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import pass.files.WholeFiles;

/** Saves scripts as numbered files. None is overwritten, so that checks can share a folder. */
final class ScriptFolder {
    private final Path folder;
    private int lastNumber;

    ScriptFolder(Path folder) {
        this.folder = folder;
    }

    /** Throws {@link pass.model.InputException} if the file cannot be written. */
    void save(Script script) {
        byte[] text = script.toString().getBytes(StandardCharsets.UTF_8);
        synchronized (ScriptFolder.class) {
            Path file;
            do {
                String number = String.format(Locale.ROOT, "%06d", ++lastNumber);
                file = folder.resolve(SmtOptions.SCRIPT_NAMES.replace("*", number));
            } while (Files.exists(file));
            WholeFiles.write(file, text);
        }
    }
}
