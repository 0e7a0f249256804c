@echo off
rem The windrow command for Windows, as bin\windrow.cmd beside a lib folder. "windrow --help" lists what it does.
setlocal EnableExtensions DisableDelayedExpansion

for %%L in ("%~dp0..\lib") do set "WINDROW_LIB=%%~fL"
set "WINDROW_JAVA=java"
if defined JAVA_HOME set "WINDROW_JAVA=%JAVA_HOME:"=%\bin\java.exe"
if defined JAVA_HOME if not exist "%WINDROW_JAVA%" goto noJava
if not defined JAVA_HOME where /q java || goto noJava

set "WINDROW_PATH=%WINDROW_LIB%\*"
if defined CLASSPATH set "WINDROW_PATH=%WINDROW_PATH%;%CLASSPATH%"

"%WINDROW_JAVA%" --enable-native-access=ALL-UNNAMED %JAVA_OPTS% -cp "%WINDROW_PATH%" "-Dlauncher.spark=%WINDROW_LIB%\spark" dev.windrow.cli.Main %*
exit /b %ERRORLEVEL%

:noJava
echo windrow: cannot find java. Install a JDK, 17 or later, and set JAVA_HOME or put java on the PATH. 1>&2
exit /b 1
