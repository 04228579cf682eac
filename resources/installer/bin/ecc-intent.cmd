@echo off
rem The ecc-intent command of the packaged app, whose own binary stands in for Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\ECC Intent.exe" "%~dp0..\app\dist\cli.cjs" %*
exit /b %ERRORLEVEL%
