@echo off
rem Runs pass; in a clone, after building it if there is no jar yet. PASS_JAVA_OPTIONS adds options for the JVM.
setlocal
set "root=%~dp0.."
set "jar=%root%\pass.jar"
if exist "%root%\pom.xml" set "jar=%root%\target\pass.jar"
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"

if exist "%jar%" goto run
echo pass: building 1>&2
pushd "%root%"
call .\mvnw.cmd --batch-mode --quiet -Dquick package 1>&2
popd
if exist "%jar%" goto run
echo error: pass could not be built 1>&2
exit /b 70

:run
"%java%" -XX:+UseSerialGC -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr -XX:MaxRAMPercentage=80 %PASS_JAVA_OPTIONS% -jar "%jar%" %*
exit /b %ERRORLEVEL%
